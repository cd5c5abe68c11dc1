// Ranks functions for a few words, as people type them: any form, any order, some of them idle.

const NAME = 3, TAG = 2, PURPOSE = 1.5, REST = 1; // a word's weight by where it stands
const BY_START = 0.7, BY_MEANING = 0.6, SLIGHT = 0.2; // and by how it was found
const KEPT = 0.45; // of the best score

function wordsOf(text) {
  const spaced = text.replace(/(\p{Ll}|\d)(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1$3 $2$4");
  return spaced.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

// Enough for "copies", "copied" and "copying" to meet; the result need not be a word.
function stem(word) {
  if (word.length <= 3) return word;
  return word
    .replace(/ie[sd]$/, "y")
    .replace(/([^sui])s$/, "$1")
    .replace(/(?<=...)(ing|ed)$|(?<=....)(er|ion|ly)$/, "")
    .replace(/(?<=...)e$/, "")
    .replace(/(?<=..)(\D)\1$/, "$1");
}

function searcher(functions, { slight = [], meanings = [] }) {
  const meaningOf = new Map(meanings.map((pair) => pair.map(stem)));
  const isSlight = new Set(slight);
  const places = new Map(); // by stem: its weight in each function that has it

  function note(key, entry, weight) {
    if (!places.has(key)) places.set(key, new Map());
    places.get(key).set(entry, Math.max(weight, places.get(key).get(entry) ?? 0));
  }

  for (const entry of functions) {
    const { id, name = id, symbol = "", tags, description, signature, usage, path, groups } = entry;
    const rest = [id, signature, usage, path, ...groups].join(" ");
    const fields = [[`${name} ${symbol}`, NAME], [tags.join(" "), TAG], [description, PURPOSE], [rest, REST]];
    for (const [text, weight] of fields) {
      for (const key of wordsOf(text).map(stem)) {
        note(key, entry, weight);
        if (meaningOf.has(key)) note(meaningOf.get(key), entry, weight * BY_MEANING);
      }
    }
  }

  function weightsFor(word) {
    const own = stem(word), found = new Map();
    const byStart = /\D/.test(word) && !isSlight.has(word);
    for (const [key, weights] of places) {
      // "repo" finds "repository", and the other way round.
      const starts = byStart && (key.startsWith(own) || (key.length > 3 && own.startsWith(key)));
      const factor = key === own ? 1 : starts ? BY_START : key === meaningOf.get(own) ? BY_MEANING : 0;
      if (!factor) continue;
      for (const [entry, weight] of weights) found.set(entry, Math.max(weight * factor, found.get(entry) ?? 0));
    }
    return found;
  }

  return (query, among) => {
    const words = [...new Set(wordsOf(query))].slice(0, 20);
    const telling = words.filter((word) => !isSlight.has(word));
    const scores = new Map(), counts = new Map();
    for (const word of words) {
      const found = weightsFor(word), counted = telling.includes(word) || !telling.length;
      const rarity = Math.log(1 + functions.length / found.size) * (counted ? 1 : SLIGHT);
      for (const [entry, weight] of found) {
        scores.set(entry, (scores.get(entry) ?? 0) + weight * rarity);
        counts.set(entry, (counts.get(entry) ?? 0) + counted);
      }
    }
    // Having more of the words counts for more than having one of them in the name.
    const score = (entry) => scores.get(entry) * counts.get(entry);
    const found = among.filter((entry) => counts.get(entry)).sort((a, b) => score(b) - score(a));
    const most = found.reduce((count, entry) => Math.max(count, counts.get(entry)), 0);
    return found.filter((entry) => counts.get(entry) === most || score(entry) >= KEPT * score(found[0]));
  };
}
