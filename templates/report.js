"use strict";

{% include "report_search.js" %}
{% include "report_paging.js" %}

const byId = (id) => document.getElementById(id);
const element = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });

const functions = JSON.parse(byId("data").textContent);
let matches = [];
let ranked; // made at the first search
let followed, wasOnAFunction; // the last link to a function, which gets the focus again after Back

function row(entry) {
  const item = Object.assign(element("li", ""), { tabIndex: -1 });
  const uses = entry.uses ? `${counted(entry.uses, "use")} ${byId("functions").dataset.usesPeriod ?? "in the log"}` : "";
  const deprecated = entry.deprecated === true ? "Deprecated" : entry.deprecated ? `Deprecated: use ${entry.deprecated}` : "";
  const parts = [
    ["code", "id", entry.id],
    ["p", "purpose", entry.description],
    ["code", "signature", entry.signature === entry.usage ? "" : entry.signature],
  ];
  const facts = [deprecated, entry.groups.join(", "), entry.path, uses].filter(Boolean).join(" · ");
  item.append(
    ...parts.filter((part) => part[2]).map((part) => element(...part)),
    ...entry.calls.filter((call) => call.text).flatMap(copyable),
    element("p", "meaning", facts),
  );
  return item;
}

// One command a button: pasted together, a dry run and the real one would both run.
function copyable({ text, note }) {
  const line = element("div", "copyable");
  line.append(element("code", "usage", text), Object.assign(element("button", "copy", "Copy"), { ariaLabel: `Copy: ${text}` }));
  return note ? [element("code", "comment", note), line] : [line];
}

const showMore = () => addPage({
  list: byId("functions"), more: byId("more"), status: byId("found"), size: 50, row,
  noun: "function", none: "No function matches. Try other words, or all groups.",
}, matches);

function search() {
  const query = byId("search").value.trim(), group = byId("group").value;
  // What is not listed is here only so that a table's link leads somewhere.
  matches = functions.filter((entry) => entry.listed !== false && (!group || entry.groups.includes(group)));
  if (query) {
    const named = functions.filter((entry) => entry.id === query);
    ranked ??= searcher(functions, JSON.parse(byId("vocabulary")?.textContent ?? "{}"));
    matches = named.length ? named : ranked(query, matches);
  }
  byId("functions").replaceChildren();
  return showMore();
}

// The address holds the search, so that a link, a reload and Back all show what the boxes say.
function searchAndRemember() {
  const state = new URLSearchParams({ q: byId("search").value, group: byId("group").value });
  search();
  wasOnAFunction = false;
  try {
    history.replaceState(null, "", `#${state}`);
  } catch {
    // Some browsers limit how often, and some viewers forbid it.
  }
}

function restore() {
  const state = new URLSearchParams(location.hash.slice(1));
  byId("search").value = state.get("function") ?? state.get("q") ?? "";
  byId("group").value = state.get("group") ?? "";
  if (byId("group").selectedIndex < 0) byId("group").value = "";
  const first = search();
  if (state.has("function")) first?.focus();
  else if (followed && wasOnAFunction) followed.focus();
  wasOnAFunction = state.has("function");
}

byId("search").addEventListener("input", searchAndRemember);
byId("group").addEventListener("change", searchAndRemember);
byId("more").addEventListener("click", () => showMore().focus());
addEventListener("hashchange", restore);
addEventListener("pageshow", () => setTimeout(restore)); // after the browser has filled in the boxes
document.addEventListener("click", ({ target }) => {
  if (target.closest("a")?.hash.startsWith("#function=")) followed = target.closest("a");
  if (target.closest("a")?.hash === location.hash) restore(); // the same link again
});
restore();
