// What the page opens with.

import { button } from "../board/dom.js";
import { forget, recall, remember } from "../board/storage.js";
import { adoptUnsaved, flush, lookAtShelf } from "./autosave.js";
import { complain, notify } from "./notices.js";
import { ask } from "./requests.js";
import { toast } from "./toast.js";
import { counted } from "./wording.js";
import { fileOf, open, work } from "./work.js";

const isWork = (state) => typeof state?.rules?.text === "string" && state.sketch?.tokens && state.sketch.figures;
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The works in version 0.1's storage: the open one, and each that another replaced, from the steps to undo. */
function storedWork({ now, past = [] }) {
  const states = [...past, now].filter(isWork);
  const wasReplaced = (state, next) => !next || (!same(state.rules, next.rules) && !same(state.sketch, next.sketch));
  return states.filter((state, index) => wasReplaced(state, states[index + 1]));
}

/** Saves version 0.1's works on the shelf, and keeps a backup in the browser. Returns the file of the latest. */
async function bringOver() {
  const stored = ["localStorage", "sessionStorage"].map((storage) => [storage, recall(storage, "work")]);
  const found = stored.filter(([, each]) => isWork(each?.now));
  const states = new Map(found.flatMap(([, each]) => storedWork(each)).map((state) => [JSON.stringify(state), state]));
  let file = null;
  for (const { rules, sketch } of states.values()) {
    file = fileOf((await ask("shelf-save", { rules: { ...rules, name: "" }, sketch })).home);
  }
  for (const [storage, each] of found) {
    forget(storage, "work");
    remember(storage, "work-brought-over", each);
  }
  if (file) notify(`${counted(states.size, "puzzle")} that this browser had kept went onto the shelf`);
  return file;
}

/** Says whether the file could be opened. */
async function tryOpening(file) {
  const shelved = file && (await ask("shelf-open", { file }).catch(() => null));
  if (shelved) open(shelved);
  return Boolean(shelved);
}

/** Opens what the command line names. If that is `repeated` from the last start, it is the latest work instead. */
async function openNamed(opening) {
  if (!(await tryOpening(opening.home.puzzle?.file))) open(opening);
  else if (opening.notes.length) notify(...opening.notes);
  const offer = button("Open what the command named", () => ask("shelf-named").then(open, complain));
  if (opening.repeated) toast(["Your earlier work is back. ", offer]);
}

/** Opens that file, or else the latest on the shelf, or else the `fallback`. */
async function openShelved(file, fallback) {
  if (await tryOpening(file)) return;
  const { items } = await ask("shelf").catch(() => ({ items: [] }));
  const latest = items.find(({ kind }) => kind !== "modifier");
  if (!(await tryOpening(latest?.file))) open(fallback);
}

/** Opens the first there is of: what a new command names, unsaved changes, the tab's work, the latest on the shelf. */
export async function openFirstWork({ opening, run }) {
  const isNewCommand = opening.key && recall("sessionStorage", "run") !== run;
  const ofThisTab = recall("sessionStorage", "open");
  const brought = await bringOver().catch((error) =>
    notify(`your earlier work is still in this browser only: ${error.message}`),
  );
  const unsaved = await adoptUnsaved();
  remember("sessionStorage", "run", run);
  if (isNewCommand && !(unsaved && opening.repeated)) await openNamed(opening);
  else if (unsaved) work.become(unsaved);
  else if (!brought && isWork(ofThisTab?.work)) open({ work: ofThisTab.work });
  else await openShelved(brought || ofThisTab?.file, opening);
  await flush();
  await lookAtShelf();
}
