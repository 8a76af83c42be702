// Around the editor: the rules' switches and the modifiers.

import { byId, make, redraw } from "../board/dom.js";
import { onListing } from "./autosave.js";
import { changeRules, onChange, stemOf, work } from "./work.js";

let stacked = []; // the modifiers that the text of the rules stacks, which no box can take away

function toggle(list, name, present) {
  const others = work.now.rules[list].filter((each) => each !== name);
  changeRules({ [list]: present ? [...others, name] : others });
}

function sentenceItem({ name, sentence }) {
  const input = make("input", { type: "checkbox", role: "switch", name });
  input.onchange = () => toggle("without", name, !input.checked);
  const tags = make("span", { className: "tags" }, make("b"), make("code", { title: name }, name));
  return make("li", { "data-rule": name }, make("label", {}, input, make("span", {}, sentence), tags));
}

function setSwitches({ rules }) {
  for (const input of byId("sentences").querySelectorAll("input")) input.checked = !rules.without.includes(input.name);
  for (const input of byId("modifiers").querySelectorAll("input")) {
    input.disabled = stacked.includes(input.name);
    input.checked = input.disabled || rules.modifiers.includes(input.name);
    input.parentElement.title = input.disabled ? "The rules have this modifier already" : "";
  }
}

/** Shows the server's review. While the rules have an error, the last sentences stay, dimmed. */
export function showSentences(review) {
  byId("sentences").classList.toggle("outdated", Boolean(review.error));
  if (review.error && work.soundRules) return;
  if (review.error) review = { title: "Genre", sentences: [], notes: [], stacked: [] };
  stacked = review.stacked;
  redraw(byId("sentences"), [review.sentences, review.notes], () => [
    ...review.sentences.map(sentenceItem),
    ...review.notes.map((note) => make("li", { className: "note" }, note)),
  ]);
  setSwitches(work.now);
  byId("genre-title").textContent = review.title;
  document.title = `${review.title} · puzzlelang studio`;
}

/** Tags these rules with a word, and takes it off all others. A tool's word shows in place of `clashes`. */
export function tagRules(word, rules) {
  const names = rules.map(({ name }) => name);
  for (const item of byId("sentences").querySelectorAll("[data-rule]")) {
    const words = (item.words ?? []).filter((each) => each !== word);
    item.words = names.includes(item.dataset.rule) ? [...words, word] : words;
    const shown = item.words.findLast((each) => each !== "clashes") ?? item.words[0] ?? "";
    item.querySelector("b").textContent = item.dataset.tag = shown;
  }
}

export function setUpSwitches({ modifiers }) {
  const chip = ({ name, title }) => {
    const input = make("input", { type: "checkbox", name, onchange: () => toggle("modifiers", name, input.checked) });
    return make("label", {}, input, title);
  };
  let own = [];
  const showModifiers = () => {
    const listed = [...modifiers, ...own];
    const unlisted = work.now.rules.modifiers.filter((name) => !listed.some((each) => each.name === name));
    const offered = [...listed, ...unlisted.map((name) => ({ name, title: name }))];
    redraw(byId("modifiers"), offered, () => [
      make("span", { className: "caption" }, "Modifiers"),
      ...offered.map(chip),
    ]);
    setSwitches(work.now);
  };
  onChange(showModifiers);
  onListing(({ items }) => {
    const shelved = items.filter(({ kind }) => kind === "modifier");
    own = shelved.map(({ file, title }) => ({ name: stemOf(file), title }));
    showModifiers();
  });
}
