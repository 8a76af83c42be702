// What the page opens with.

import { button, counted, toast } from "../board/dom.js";
import { recall, remember, storageKey } from "../board/storage.js";
import { complain, notify } from "./notices.js";
import { adoptUnsaved, flush, lookAtShelf } from "./saver.js";
import { ask } from "./server.js";
import { fileOf, open, work } from "./work.js";

const isWork = (state) => typeof state?.rules?.text === "string" && state.sketch?.tokens && state.sketch.figures;
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Version 0.1 kept one piece of work in the browser, and those that it replaced only as steps to undo. */
function storedWork({ now, past = [] }) {
  const states = [...past, now].filter(isWork);
  const wasReplaced = (state, next) => !next || (!same(state.rules, next.rules) && !same(state.sketch, next.sketch));
  return states.filter((state, index) => wasReplaced(state, states[index + 1]));
}

/** Saves that on the shelf. The browser's copy stays under another key. Returns the file of the latest. */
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
const tryOpening = (file) =>
  file &&
  ask("shelf-open", { file }).then(
    (kept) => !open(kept),
    () => false,
  );

/** The first of: unsaved changes, what a new command named, the tab's own work, and the latest on the shelf. */
export async function arrive({ opening, run }) {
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
