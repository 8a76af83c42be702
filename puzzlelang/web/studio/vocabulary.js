// The words of the language, with a search. A click puts a word or its example in the editor.

import { button, byId, folded, make, prose, sentences } from "../board/dom.js";
import { insert } from "./editor.js";
import { ask } from "./server.js";

let words = null;

function wordItem({ usage, meaning, example }) {
  const code = (snippet, className) => button(snippet, () => insert(snippet), { className, title: "Insert" });
  return make("div", { className: "word" }, code(usage, "usage"), prose(meaning), example && code(example, "example"));
}

function list() {
  const query = folded(byId("word-search").value.trim());
  const named = (word) => word.name.includes(query);
  const matches = [
    ...words.filter(named),
    ...words.filter((word) => !named(word) && folded(word.meaning).includes(query)),
  ];
  const items = matches.flatMap((word, index) => {
    const opensSection = !query && word.section !== matches[index - 1]?.section;
    return [...(opensSection ? [make("h3", {}, word.section)] : []), wordItem(word)];
  });
  byId("words").replaceChildren(...(items.length ? items : ["No word matches."]));
}

async function showTab(name) {
  for (const id of ["switches", "vocabulary"]) byId(id).hidden = id !== name;
  if (name !== "vocabulary" || words) return;
  try {
    ({ words } = await ask("vocabulary"));
    list();
  } catch (error) {
    byId("words").replaceChildren(...sentences(error.message, error.hint));
  }
}

export function setUpVocabulary() {
  byId("rule-tabs").addEventListener("change", (event) => showTab(event.target.value));
  byId("word-search").addEventListener("input", () => words && list());
}
