// What the page opens with.

import { button, counted, toast } from "../board/dom.js";
import { recall, remember, storageKey } from "../board/storage.js";
import { adoptUnsaved, flush, lookAtShelf } from "./autosave.js";
import { complain, notify } from "./notices.js";
import { ask } from "./requests.js";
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
    window[storage].removeItem(storageKey("work"));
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

/** Opens the first there is of: what a new command names, unsaved changes, the tab's work, the latest on the shelf. */
export async function openFirstWork({ opening, run }) {
  const isNewRun = recall("sessionStorage", "run") !== run;
  const own = recall("sessionStorage", "open");
  const brought = await bringOver().catch((error) =>
    notify(`your earlier work is still in this browser only: ${error.message}`),
  );
  const unsaved = await adoptUnsaved();
  remember("sessionStorage", "run", run);
  if (opening.key && isNewRun && !(unsaved && opening.repeated)) {
    if (!(await tryOpening(opening.home.puzzle?.file))) open(opening);
    else if (opening.notes.length) notify(...opening.notes);
    const openNamed = () => ask("shelf-named").then(open, complain);
    if (opening.repeated) toast(["Your earlier work is back. ", button("Open what the command named", openNamed)]);
  } else if (unsaved) work.become(unsaved);
  else if (!brought && isWork(own?.work)) open({ work: own.work });
  else if (!(await tryOpening(brought || own?.file))) {
    const { items } = await ask("shelf").catch(() => ({ items: [] }));
    if (!(await tryOpening(items.find(({ kind }) => kind !== "modifier")?.file))) open(opening);
  }
  await flush();
  await lookAtShelf();
}
