// Around the editor: the choice of a genre, the rules' switches, and the modifiers.

import { button, byId, folded, make, redraw } from "../board/dom.js";
import { complain } from "./notices.js";
import { flush, onListing } from "./saver.js";
import { ask } from "./server.js";
import { changeRules, create, onChange, open, work } from "./work.js";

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
  for (const input of byId("modifiers").querySelectorAll("input")) input.checked = rules.modifiers.includes(input.name);
}

/** Shows the server's review. While the rules have an error, the last sentences stay, dimmed. */
export function showSentences(review) {
  byId("sentences").classList.toggle("outdated", Boolean(review.error));
  if (review.error && work.soundRules) return;
  if (review.error) review = { title: "Genre", sentences: [], notes: [] };
  redraw(byId("sentences"), [review.sentences, review.notes], () => [
    ...review.sentences.map(sentenceItem),
    ...review.notes.map((note) => make("li", {}, note)),
  ]);
  setSwitches(work.now);
  byId("genre-title").textContent = review.title;
  document.title = `${review.title} · puzzlelang studio`;
}

/** Tags the named rules with a word, and takes it off all others. A tool's word hides `clashes`, whichever came last. */
export function tagRules(word, names) {
  for (const item of byId("sentences").querySelectorAll("[data-rule]")) {
    const words = (item.words ?? []).filter((each) => each !== word);
    item.words = names.includes(item.dataset.rule) ? [...words, word] : words;
    const shown = item.words.findLast((each) => each !== "clashes") ?? item.words[0] ?? "";
    item.querySelector("b").textContent = item.dataset.tag = shown;
  }
}

async function chooseGenre(name) {
  byId("genre-dialog").close();
  const { rules, sketch } = await ask("shipped", { name });
  open({ work: { rules, sketch: byId("keep-board").checked ? work.now.sketch : sketch } });
}

async function startVariant() {
  await flush();
  const name = work.now.home.spec?.file.replace(/\.rules$/, "");
  const { rules } = await ask("variant", { rules: { ...work.now.rules, name } });
  create({ rules, sketch: work.now.sketch });
  const source = byId("source");
  source.focus();
  source.setSelectionRange(source.value.length, source.value.length);
}

async function offerTemplates() {
  const { templates } = await ask("templates");
  const choice = ({ title, sentences, work: begun }) => {
    const start = () => {
      byId("template-dialog").close();
      create(begun);
    };
    return make("button", { onclick: start }, make("b", {}, title), make("span", {}, sentences.join(" ")));
  };
  byId("templates").replaceChildren(...templates.map(choice));
  byId("template-dialog").showModal();
}

function setUpGenres(genres) {
  const search = byId("genre-search");
  const list = () => {
    const matches = genres.filter(({ names }) => folded(names.join(" ")).includes(folded(search.value.trim())));
    const choices = matches.map(({ name, title }) => button(title, () => chooseGenre(name).catch(complain)));
    byId("genres").replaceChildren(...(choices.length ? choices : ["No shipped genre has that name."]));
  };
  search.addEventListener("input", list);
  search.form.addEventListener("submit", () => byId("genres").querySelector("button")?.click());
  byId("choose").addEventListener("click", () => {
    search.value = "";
    list();
    byId("genre-dialog").showModal();
  });
  byId("new-genre").addEventListener("click", () => flush().then(offerTemplates).catch(complain));
  byId("variant").addEventListener("click", () => startVariant().catch(complain));
}

export function setUpRules({ genres, modifiers }) {
  setUpGenres(genres);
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
    own = shelved.map(({ file, title }) => ({ name: file.replace(/\.rules$/, ""), title }));
    showModifiers();
  });
}
