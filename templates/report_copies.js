"use strict";

// The groups of duplicates: a list that filters, and in each the copies side by side.
{
{% include "report_paging.js" %}

  const MOST_CELLS = 4e6;
  const groups = JSON.parse(document.getElementById("copies-data").textContent);
  const [list, more, status, relation, folder] = ["list", "more", "found", "relation", "folder"].map((name) =>
    document.getElementById(`copies-${name}`));
  const KINDS = { same: "the same", variant: "nearly the same", similar: "alike" };
  let matches = [];

  function make(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  // A path breaks after a slash, and never inside its line number.
  function place({ path, line }) {
    const steps = path.split(/(?<=\/)/).flatMap((step) => [step, document.createElement("wbr")]);
    return make("code", "place", ...steps.slice(0, -1), make("span", "whole", `:${line}`));
  }

  const prose = (text) => text.split("`").map((part, at) => (at % 2 ? make("code", "", part) : part));

  // For each side, whether each token is in the longest run that both have in order.
  function shared(ours, theirs) {
    const marks = [ours, theirs].map((side) => side.map(() => ours.length * theirs.length > MOST_CELLS));
    if (marks[0][0]) return marks;
    const longest = Array.from({ length: ours.length + 1 }, () => new Uint16Array(theirs.length + 1));
    for (let a = ours.length - 1; a >= 0; a--) {
      for (let b = theirs.length - 1; b >= 0; b--) {
        longest[a][b] = ours[a] === theirs[b] ? longest[a + 1][b + 1] + 1 : Math.max(longest[a + 1][b], longest[a][b + 1]);
      }
    }
    for (let a = 0, b = 0; a < ours.length && b < theirs.length; ) {
      if (ours[a] === theirs[b]) marks[0][a++] = marks[1][b++] = true;
      else if (longest[a + 1][b] >= longest[a][b + 1]) a++;
      else b++;
    }
    return marks;
  }

  function sides(...members) {
    const tokens = members.map(({ code }) => code.match(/\s*(?:[\p{L}\p{N}_$]+|\S)/gu) ?? []);
    const marks = shared(...tokens.map((side) => side.map((token) => token.trimStart())));
    return members.map((member, side) => {
      const code = make("pre", "");
      tokens[side].forEach((token, at) => {
        const word = token.trimStart(), gap = token.slice(0, -word.length);
        if (marks[side][at]) code.append(token);
        else if (code.lastChild?.tagName === "MARK" && !gap.includes("\n")) code.lastChild.append(token);
        else code.append(gap, make("mark", "", word));
      });
      Object.assign(code, { tabIndex: 0, role: "group", ariaLabel: `The code of ${member.symbol}` });
      const missing = member.end - member.line + 1 - member.code.split("\n").length;
      const rest = missing > 0 ? [make("p", "meaning", `And ${counted(missing, "more line")} in the file.`)] : [];
      return make("div", "side", make("p", "", make("b", "", member.symbol), " ", place(member)), code, ...rest);
    });
  }

  function opened(group) {
    const [first, ...copies] = group.members, readable = copies.filter((copy) => "code" in copy);
    const pair = make("div", "pair"), note = make("p", "meaning");
    const choice = Object.assign(make("select", ""), { ariaLabel: "The copy to compare with the first" });
    choice.append(...readable.map(({ symbol, path, line }) => new Option(`${symbol}, ${path}:${line}`)));
    choice.onchange = () => {
      pair.replaceChildren(...sides(first, readable[choice.selectedIndex]));
      note.replaceChildren(...prose(group.notes[choice.selectedIndex]));
    };
    choice.onchange();
    const others = copies.slice(readable.length).flatMap((copy) => [" ", place(copy)]);
    const copy = Object.assign(make("button", "copy", "Copy"), { type: "button", ariaLabel: `Copy: ${group.command}` });
    const effect = group.merges ? "This takes out what it safely can, and gives a plan for the rest:" : "This gives a plan:";
    return [
      ...(readable.length > 1 ? [choice] : []),
      pair,
      note,
      ...(others.length ? [make("p", "meaning", "Also in", ...others)] : []),
      make("p", "todo", ...prose(group.advice), " ", effect),
      make("div", "copyable", make("code", "command", group.command), copy),
    ];
  }

  function row(group) {
    const names = [...new Set(group.members.map((member) => member.symbol))];
    const size = `${group.members.length} ${KINDS[group.relation]}, ${counted(group.lines, "line")} to save`;
    const title = make("code", "names", names.slice(0, 3).join(", ") + (names.length > 3 ? ", …" : ""));
    const details = make("details", "", make("summary", "", title, " ", make("span", "meaning", size), place(group.members[0])));
    details.addEventListener("toggle", () => details.append(...opened(group)), { once: true });
    return make("li", "", details);
  }

  const showMore = () => addPage({ list, more, status, size: 20, row, noun: "group", none: "No group is like that." }, matches);

  function filter() {
    const isInside = ({ path }) => !folder.value || path.startsWith(`${folder.value}/`);
    matches = groups.filter((group) => ["", group.relation].includes(relation.value) && group.members.some(isInside));
    list.replaceChildren();
    showMore();
  }

  relation.onchange = folder.onchange = filter;
  more.onclick = () => showMore().querySelector("summary").focus();
  filter();
}
