// Ways to begin: a shipped genre, a variant of the open rules, or a template.

import { byId, make } from "../board/dom.js";
import { flush } from "./autosave.js";
import { complain } from "./notices.js";
import { RequestQueue, Superseded, ask } from "./requests.js";
import { pictureOf } from "./views.js";
import { create, open, stemOf, work } from "./work.js";

const searching = new RequestQueue();
const cards = new Map(); // by the genre's name
const inView = new Set(); // the cards that can be seen and have no picture yet
let isDrawing = false;
let listed = Promise.resolve(); // the latest search, which Enter waits for

async function choose(name) {
  byId("genre-dialog").close();
  const { rules, sketch } = await ask("shipped", { name });
  open({ work: { rules, sketch: byId("keep-board").checked ? work.now.sketch : sketch } });
}

/** One at a time, as each has its genre checked. */
async function drawPictures() {
  if (isDrawing) return;
  isDrawing = true;
  for (const card of inView) {
    inView.delete(card);
    watcher.unobserve(card);
    const { svg } = await ask("thumbnail", { name: card.value }).catch(() => ({}));
    if (svg) card.firstChild.replaceChildren(pictureOf(svg));
  }
  isDrawing = false;
}

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) inView.add(target);
    else inView.delete(target);
  }
  drawPictures();
});

function cardOf({ name, title, rules }) {
  if (!cards.has(name)) {
    const onclick = () => choose(name).catch(complain);
    const picture = make("span", { "aria-hidden": true });
    cards.set(name, make("button", { type: "button", value: name, title: rules, onclick }, picture, title));
    watcher.observe(cards.get(name));
  }
  return cards.get(name);
}

async function listGenres() {
  try {
    const { genres } = await searching.ask("genres", { query: byId("genre-search").value });
    byId("genres").replaceChildren(...(genres.length ? genres.map(cardOf) : ["No shipped genre matches."]));
  } catch (error) {
    if (!(error instanceof Superseded)) complain(error);
  }
}

async function startVariant() {
  await flush();
  const { spec } = work.now.home;
  const { rules } = await ask("variant", { rules: { ...work.now.rules, name: spec && stemOf(spec.file) } });
  create({ rules, sketch: work.now.sketch });
  const source = byId("source");
  source.focus();
  source.setSelectionRange(source.value.length, source.value.length);
}

async function offerTemplates() {
  await flush();
  const { templates } = await ask("templates");
  const choice = ({ title, sentences, work: begun }) => {
    const onclick = () => {
      byId("template-dialog").close();
      create(begun);
    };
    return make("button", { onclick }, make("b", {}, title), make("span", {}, sentences.join(" ")));
  };
  byId("templates").replaceChildren(...templates.map(choice));
  byId("template-dialog").showModal();
}

export function setUpGenres() {
  const search = byId("genre-search");
  search.addEventListener("input", () => (listed = listGenres()));
  search.form.addEventListener("submit", () => listed.then(() => byId("genres").querySelector("button")?.click()));
  byId("choose").addEventListener("click", () => {
    search.value = "";
    listed = listGenres();
    byId("genre-dialog").showModal();
  });
  byId("variant").addEventListener("click", () => startVariant().catch(complain));
  byId("new-genre").addEventListener("click", () => offerTemplates().catch(complain));
}
