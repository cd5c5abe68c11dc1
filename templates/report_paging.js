// Rows are made a page at a time, so that a huge list stays quick. Returns the first that it added.
function addPage({ list, more, status, size, row, noun, none }, matches) {
  const rows = matches.slice(list.children.length, list.children.length + size).map(row);
  list.append(...rows);
  const shown = list.children.length, total = counted(matches.length, noun);
  more.hidden = shown === matches.length;
  status.textContent = !shown ? none : more.hidden ? total : `Showing ${shown.toLocaleString("en")} of ${total}`;
  return rows[0];
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
