"use strict";

// Rows are made a page at a time, so that a huge catalogue stays quick to search.
const PAGE = 50;

const byId = (id) => document.getElementById(id);
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

const functions = JSON.parse(byId("data").textContent);
for (const entry of functions) {
  const { id, description, signature, usage, path, tags, groups } = entry;
  entry.words = fold([id, description, signature, usage, path, ...tags, ...groups].join(" "));
}
let matches = [];

function row(entry) {
  const item = document.createElement("li");
  const uses = entry.uses ? counted(entry.uses, "use") : "";
  const facts = [entry.groups.join(", "), entry.path, uses].filter(Boolean).join(" · ");
  const parts = [
    ["code", "id", entry.id],
    ["p", "purpose", entry.description],
    ["code", "signature", entry.signature === entry.usage ? "" : entry.signature],
    ["code", "usage", entry.usage],
    ["p", "meaning", facts],
  ];
  for (const [tag, className, textContent] of parts) {
    if (textContent) item.append(Object.assign(document.createElement(tag), { className, textContent }));
  }
  return item;
}

function showMore() {
  const list = byId("functions");
  list.append(...matches.slice(list.children.length, list.children.length + PAGE).map(row));
  const shown = list.children.length;
  const total = counted(matches.length, "function");
  byId("more").hidden = shown === matches.length;
  byId("found").textContent = !shown
    ? "No function matches. Try fewer words, or all groups."
    : shown < matches.length ? `Showing ${number(shown)} of ${total}` : total;
}

function search() {
  const words = fold(byId("search").value).split(/\s+/).filter(Boolean);
  const group = byId("group").value;
  const found = functions.filter(
    (entry) => (!group || entry.groups.includes(group)) && words.every((word) => entry.words.includes(word)),
  );
  const isNamed = (entry) => words.every((word) => entry.id.includes(word));
  matches = found.filter(isNamed).concat(found.filter((entry) => !isNamed(entry)));
  byId("functions").replaceChildren();
  showMore();
}

byId("search").addEventListener("input", search);
byId("group").addEventListener("change", search);
byId("more").addEventListener("click", showMore);
search();
