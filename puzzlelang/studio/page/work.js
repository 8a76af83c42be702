// The work: `{rules, sketch}`, with its history. A state is never changed, so two are the same only if identical.

import { toast } from "./dom.js";
import { recall, remember } from "./storage.js";

const MOST_UNDOS = 500;
const MOST_STORED_UNDOS = 20;

const listeners = [];
let past = [];
let future = [];
let lastGesture = null;
let openingKey = "";
let warned = false;

export const work = {
  now: null,
  /** The last rules without an error. The board is drawn by them while the editor's have one. */
  soundRules: null,
};

export const onChange = (listener) => listeners.push(listener);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** Replaces the rules, the sketch or both. Changes in a row with one `gesture` are undone together. */
export function change(parts, gesture = null) {
  if (Object.entries(parts).every(([name, part]) => part === work.now[name])) return;
  if (gesture === null || gesture !== lastGesture) past = [...past.slice(1 - MOST_UNDOS), work.now];
  future = [];
  become({ ...work.now, ...parts }, gesture);
}

export const changeRules = (parts, gesture) => change({ rules: { ...work.now.rules, ...parts } }, gesture);

export function undo() {
  if (!canUndo()) return;
  future.push(work.now);
  become(past.pop());
}

export function redo() {
  if (!canRedo()) return;
  past.push(work.now);
  become(future.pop());
}

function become(state, gesture = null) {
  work.now = state;
  lastGesture = gesture;
  for (const listener of listeners) listener(state);
  store();
}

/** A tab keeps its own work over a reload; a new tab starts from the work that was changed last. */
export function store() {
  const stored = { now: work.now, soundRules: work.soundRules, openingKey };
  const put = (storage) =>
    remember(storage, "work", { ...stored, past: past.slice(-MOST_STORED_UNDOS) }) || remember(storage, "work", stored);
  if (![sessionStorage, localStorage].map(put).every(Boolean) && !warned) {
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
  const stored = [sessionStorage, localStorage].map((each) => recall(each, "work")).find((each) => isWork(each?.now));
  const restores = stored && (!opening.key || opening.key === stored.openingKey);
  openingKey = opening.key || stored?.openingKey || "";
  past = (stored?.past ?? []).filter(isWork);
  if (restores) work.soundRules = stored.soundRules;
  else if (stored) past.push(stored.now);
  become(restores ? stored.now : opening.work);
  return restores ? "restored" : stored ? "replaced" : "opened";
}
