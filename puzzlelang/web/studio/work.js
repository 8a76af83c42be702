// The open work: a store of `{rules, sketch, home}`.
//
// A `home` is shared by all states of one puzzle. It names the puzzle's files on the shelf, `spec` and `puzzle`, each
// as `{file, version}` or null, and holds the state that was `saved` last. It `isGone` if one of those files is.

import { Store } from "../board/store.js";
import { toast } from "./toast.js";
import { sentences } from "./wording.js";

export const work = new Store();
/** The last rules without an error. The board is drawn by them while the editor's have one. */
work.soundRules = null;

let lastHome = null;
work.onChange(({ home }) => {
  if (home !== lastHome) work.soundRules = null; // those of another puzzle say nothing about this one
  lastHome = home;
});

export const onChange = (listener) => work.onChange(listener);
export const change = (parts, gesture) => work.change(parts, gesture);
export const changeRules = (parts, gesture) => change({ rules: { ...work.now.rules, ...parts } }, gesture);

/** The body of a request about the open work. */
export const withWork = (parts = {}) => ({ rules: work.now.rules, sketch: work.now.sketch, ...parts });

export const fileOf = (home) => (home.puzzle ?? home.spec)?.file;

/** A file's name without its ending. Rules name a spec by that. */
export const stemOf = (file) => file.replace(/\.\w+$/, "");

function enter(state) {
  if (work.now) change(state);
  else work.become(state);
}

/** Turns to work as the server gave it. Nothing is saved until it changes. */
export function open({ work: { rules, sketch }, home = {}, notes = [] }) {
  enter({ rules, sketch, home: { spec: null, puzzle: null, ...home, saved: { rules, sketch } } });
  if (notes.length) toast(sentences(...notes), { stays: true });
}

/** Turns to a new puzzle, which is saved at once. Its rules may have a `spec` on the shelf already. */
export const create = ({ rules, sketch }, spec = null) =>
  enter({ rules, sketch, home: { spec, puzzle: null, saved: {} } });
