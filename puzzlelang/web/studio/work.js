// The work: a store of `{rules, sketch}`, which the browser keeps.

import { toast } from "../board/dom.js";
import { recall, remember } from "../board/storage.js";
import { Store } from "../board/store.js";

const MOST_STORED_UNDOS = 20;
const STORAGES = ["sessionStorage", "localStorage"];

let openingKey = "";
let warned = false;

export const work = new Store();
/** The last rules without an error. The board is drawn by them while the editor's have one. */
work.soundRules = null;

export const onChange = (listener) => work.onChange(listener);
export const change = (parts, gesture) => work.change(parts, gesture);
export const changeRules = (parts, gesture) => change({ rules: { ...work.now.rules, ...parts } }, gesture);

/** A tab keeps its own work over a reload; a new tab starts from the work that was changed last. */
export function store() {
  const stored = { now: work.now, soundRules: work.soundRules, openingKey };
  const put = (storage) =>
    remember(storage, "work", { ...stored, past: work.past.slice(-MOST_STORED_UNDOS) }) ||
    remember(storage, "work", stored);
  if (!STORAGES.map(put).every(Boolean) && !warned) {
    warned = true;
    toast("The browser cannot keep this work. Save it as files before you leave.", true);
  }
}

const isWork = (state) => typeof state?.rules?.text === "string" && state.sketch?.tokens && state.sketch.figures;

/**
 * Starts from the stored work, unless the command line names files that it did not start from.
 * Returns `opened`, `replaced` if earlier work went into the history, or `restored`.
 */
export function begin(opening) {
  const stored = STORAGES.map((each) => recall(each, "work")).find((each) => isWork(each?.now));
  const restores = stored && (!opening.key || opening.key === stored.openingKey);
  openingKey = opening.key || stored?.openingKey || "";
  work.past = (stored?.past ?? []).filter(isWork);
  if (restores) work.soundRules = stored.soundRules;
  else if (stored) work.past.push(stored.now);
  onChange(store);
  work.become(restores ? stored.now : opening.work);
  return restores ? "restored" : stored ? "replaced" : "opened";
}
