// The drawer below the editor: its tabs, the inherited text, and the search of the language.

import { button, byId, make, redraw } from "../board/dom.js";
import { insert } from "./editor.js";
import { showManual } from "./manual.js";
import { RequestQueue, Superseded } from "./requests.js";
import { explained, prose } from "./wording.js";

const TABS = ["switches", "inherited", "vocabulary"];
const looking = new RequestQueue();

/** A click puts the word or its example in the editor. */
function wordItem({ usage, meaning, example, page }) {
  const code = (snippet, className) => button(snippet, () => insert(snippet), { className, title: "Insert" });
  const more = page !== "vocabulary" && button("Manual", () => showManual(page), { className: "more" });
  const parts = [code(usage, "usage"), prose(meaning), more, example && code(example, "example")];
  return make("div", { className: "word" }, ...parts);
}

async function listWords() {
  const query = byId("word-search").value.trim();
  try {
    const { words } = await looking.ask("vocabulary", { query });
    const items = words.flatMap((word, index) => {
      const opensSection = !query && word.section !== words[index - 1]?.section;
      return [...(opensSection ? [make("h3", {}, word.section)] : []), wordItem(word)];
    });
    byId("words").replaceChildren(...(items.length ? items : ["Nothing matches."]));
    byId("words").dataset.query = query;
  } catch (error) {
    if (!(error instanceof Superseded)) byId("words").replaceChildren(...explained(error));
  }
}

function showTab(name) {
  for (const id of TABS) byId(id).hidden = id !== name;
  byId("rule-tabs").querySelector(`[value=${name}]`).checked = true;
  if (name === "vocabulary") listWords();
}

/** Shows the specs that the rules build on, from the server's review. */
export function showInherited({ inherited = [] }) {
  const coloured = ([kind, piece]) => make("span", { className: kind }, piece);
  const listing = ({ file, pieces }) => [make("h3", {}, file), make("pre", {}, pieces.map(coloured))];
  redraw(byId("inherited"), inherited, () => inherited.flatMap(listing));
  byId("inherited-tab").hidden = !inherited.length;
  if (!inherited.length && !byId("inherited").hidden) showTab("switches");
}

export function setUpDrawer() {
  byId("rule-tabs").addEventListener("change", (event) => showTab(event.target.value));
  byId("word-search").addEventListener("input", listWords);
}
