// The tools that study the rules. Their replies are blocks: headings, sentences, charts, pictures and lists of rules.

import { byId, make } from "../board/dom.js";
import { onListing } from "./autosave.js";
import { run, show } from "./tool-panel.js";
import { pictureOf } from "./views.js";
import { paragraph, reasonList } from "./wording.js";
import { stemOf, work } from "./work.js";

function chart({ title, bars }) {
  const max = Math.max(1, ...bars.map(([, count]) => count));
  const row = ([name, value]) => [make("span", {}, name), make("meter", { max, value }), make("span", {}, `${value}`)];
  return make("div", {}, make("h3", {}, title), make("div", { className: "chart" }, bars.flatMap(row)));
}

function block(each) {
  if (typeof each === "string") return paragraph(each);
  if (each.heading) return make("b", {}, each.heading);
  if (each.svg) return make("figure", {}, each.label && make("h3", {}, each.label), pictureOf(each.svg));
  return each.bars ? chart(each) : reasonList(each.reasons);
}

const present = ({ blocks }) => show(...blocks.map(block));

export function setUpGenreTools({ genres }) {
  const [dialog, other] = [byId("compare-dialog"), byId("other-genre")];
  let own = [];
  onListing(({ items }) => (own = items.filter(({ kind }) => kind === "genre")));
  for (const action of ["survey", "similar"]) {
    byId(action).addEventListener("click", () => run(action, byId(action).textContent, present));
  }
  byId("compare").addEventListener("click", () => {
    const shelved = own.map(({ file, title }) => ({ name: stemOf(file), title }));
    const options = (list) => list.map(({ name, title }) => new Option(title || name, name));
    other.replaceChildren(
      make("optgroup", { label: "On your shelf" }, options(shelved)),
      make("optgroup", { label: "Shipped" }, options(genres)),
    );
    // It first offers the parent of the open rules, or else the shipped genre with their title.
    const [, title, parent] = work.now.rules.text.match(/genre\s+"(.*?)"(?:.*?extends\s+"?([\w-]+))?/) ?? [];
    other.value = parent ?? genres.find((each) => each.title === title)?.name ?? other.value;
    dialog.showModal();
  });
  dialog.addEventListener("submit", () => run("compare", "Compare", present, { other: other.value }));
}
