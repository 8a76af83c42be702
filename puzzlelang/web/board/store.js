// What pens write to: a state with its history. A state is never changed, so two are the same only if identical.

const MOST_UNDOS = 500;

export class Store {
  past = [];
  future = [];
  #listeners = [];
  #gesture = null;

  /** Pens change the state's `sketch`, whose `tokens` hold the token at each place of each grid. */
  constructor(now = null) {
    this.now = now;
  }

  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** Replaces parts of the state. Changes in a row with one `gesture` are undone together. */
  change(parts, gesture = null) {
    if (Object.entries(parts).every(([name, part]) => part === this.now[name])) return;
    if (gesture === null || gesture !== this.#gesture) this.past = [...this.past.slice(1 - MOST_UNDOS), this.now];
    this.future = [];
    this.become({ ...this.now, ...parts }, gesture);
  }

  undo() {
    if (!this.past.length) return;
    this.future.push(this.now);
    this.become(this.past.pop());
  }

  redo() {
    if (!this.future.length) return;
    this.past.push(this.now);
    this.become(this.future.pop());
  }

  /** Replaces each state of the history with what `mend` makes of it. That is no step to undo. */
  rewrite(mend) {
    this.past = this.past.map(mend);
    this.future = this.future.map(mend);
    const now = mend(this.now);
    if (now !== this.now) this.become(now);
  }

  /** Takes a state without touching the history. */
  become(state, gesture = null) {
    this.now = state;
    this.#gesture = gesture;
    for (const listener of this.#listeners) listener(state);
  }
}

/** A grid may have any name, also one that every object has. */
export const gridIn = (grids, name) => (Object.hasOwn(grids, name) ? grids[name] : undefined);

export const tokensOf = (sketch, grid) => gridIn(sketch.tokens, grid) ?? {};

/** The sketch with pairs of a place and a token written in a grid. An empty token erases. */
export function withTokens(sketch, grid, pairs) {
  const tokens = { ...tokensOf(sketch, grid) };
  if (pairs.every(([place, token]) => (tokens[place] ?? "") === token)) return sketch;
  for (const [place, token] of pairs) {
    if (token) tokens[place] = token;
    else delete tokens[place];
  }
  return { ...sketch, tokens: { ...sketch.tokens, [grid]: tokens } };
}

/** The sketch with the tokens of several grids, as the library gives them. */
export const withGrids = (sketch, grids) =>
  Object.entries(grids).reduce((made, [grid, tokens]) => withTokens(made, grid, Object.entries(tokens)), sketch);
