// The gestures of each style of pen. A pen writes to a store; the surface moves the cursor.

import { alignment } from "./geometry.js";
import { arrowToward, isTyped, typed, withCandidate } from "./keys.js";
import { tokensOf, withTokens } from "./store.js";

const QUICK_MILLISECONDS = 1200; // within which a second digit lengthens a number
const TAP_REACH = 0.35; // in cells, from the middle of a link

const nextIn = (cycle, token) => cycle[cycle.indexOf(token) + 1] ?? "";
const tokensIn = (pairs) => pairs.map(([token]) => token);

let lastKey = {}; // the store's state after it, its place and time, and its gesture

/** Numbers, lists, letters, arrows and symbols. */
export class TokenPen {
  /** Whether a drag must come near the middle of a cell, so that it can pass diagonally between two others. */
  aims = false;
  takesText = true;

  constructor(description, geometry, store) {
    Object.assign(this, description, { geometry, store });
    this.gridAt = new Map(this.grids.flatMap((grid) => grid.places.map((place) => [place, grid])));
    this.places = [...this.gridAt.keys()];
    this.grid = this.grids[0];
  }

  get sketch() {
    return this.store.now.sketch;
  }

  edit(sketch, gesture) {
    this.store.change({ sketch }, gesture);
  }

  help(place) {
    const grid = this.gridAt.get(place) ?? this.grid;
    if (this.cycleOf(grid).length) return "Click or press Space for the next one; drag to repeat it. Delete erases.";
    return [
      isTyped(grid) ? "Click a place and type." : "Click a place.",
      grid.signs.includes(",") && "A comma or Space separates the numbers of a list.",
      grid.signs.includes("|") && "Write candidates as 1|2.",
      grid.arrows.length && "Drag, or press Shift and an arrow, to point.",
      grid.pointing === "bunch" && "Point that way again to take an arrow away.",
      grid.pointing === "compass" && "Type each number, then point where it belongs.",
      grid.tagged && "A symbol may follow a number.",
      "Delete erases.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  token(place) {
    return tokensOf(this.sketch, this.gridAt.get(place).name)[place] ?? "";
  }

  write(place, token, gesture) {
    this.edit(withTokens(this.sketch, this.gridAt.get(place).name, [[place, token]]), gesture);
  }

  erase(place) {
    this.write(place, "");
  }

  /** Whether a number of the grid, which may have a `range`, can have this digit. */
  allows(digit) {
    const [low, high] = this.grid.range ?? [0, Infinity];
    return high > 9 || low < 0 || (low <= digit && digit <= high);
  }

  /** Says whether the key means anything here. `time` is when it was pressed. */
  type(place, key, time) {
    const { now } = this.store;
    const isQuick = lastKey.state === now && lastKey.place === place && time - lastKey.time < QUICK_MILLISECONDS;
    const token = typed(this.gridAt.get(place), this.token(place), key, isQuick);
    if (token === null) return false;
    const gesture = isQuick ? lastKey.gesture : {};
    this.write(place, token, gesture);
    lastKey = { state: this.store.now, place, time, gesture };
    return true;
  }

  /** Adds or removes the candidate that a key stands for. Says whether there is one. */
  note(place, key) {
    const grid = this.gridAt.get(place);
    const candidate = grid.signs.includes("|") && !grid.signs.includes(key) && typed(grid, "", key, false);
    if (candidate) this.write(place, withCandidate(this.token(place), candidate));
    return Boolean(candidate);
  }

  /** What Space does. */
  advance(place, time, aiding) {
    const grid = this.gridAt.get(place);
    const cycle = aiding && grid.cycle.length ? [grid.aid] : tokensIn([...grid.cycle, ...grid.symbols]);
    if (grid.signs.includes(",")) this.type(place, ",", time);
    else if (cycle.length) this.write(place, nextIn(cycle, this.token(place)));
  }

  /** What Shift and an arrow do. Returns the cursor's next place. */
  carry(place, direction) {
    const grid = this.gridAt.get(place);
    if (grid.arrows.length) {
      this.type(place, arrowToward(grid, direction), 0);
      return place;
    }
    const to = this.geometry.step(grid.places, place, direction);
    if (to !== null) this.write(to, this.token(place));
    return to ?? place;
  }

  /** Begins a stroke. Its `reach(place)` returns the cursor's next place; it may have an `end(point)`. */
  press(start, { secondary, aiding }) {
    const [grid, gesture] = [this.gridAt.get(start), {}];
    const cycle = aiding && !grid.cycle.length ? [] : this.cycleOf(grid); // candidates are typed
    if (cycle.length || secondary) {
      const aids = grid.aid ? [grid.aid] : [];
      const token = nextIn(secondary || aiding ? aids : cycle, this.token(start));
      const reach = (place) => {
        if (this.gridAt.get(place) === grid) this.write(place, token, gesture);
        return place;
      };
      reach(start);
      return { reach };
    }
    const before = this.token(start);
    const reach = (place) => {
      if (!grid.arrows.length) return place;
      const arrow = arrowToward(grid, this.geometry.heading(start, place));
      if (arrow) this.write(start, typed(grid, before, arrow), gesture);
      return start;
    };
    return { reach };
  }

  /** The cells of the region, cage or path at a place. An edit there changes them all. */
  cellsOfFigure() {
    return [];
  }

  /** The tokens that clicks run through: none if tokens are typed. */
  cycleOf(grid) {
    return isTyped(grid) || grid.arrows.length ? [] : tokensIn([...grid.cycle, ...grid.symbols]);
  }
}

/** Sets and holes. */
class CyclePen extends TokenPen {
  takesText = false;
}

/** Lines and borders. The cursor stands on their points, and the marks on the links between those. */
class LinePen extends TokenPen {
  takesText = false;

  constructor(description, geometry, store) {
    super(description, geometry, store);
    this.links = Object.entries(this.grid.links).map(([link, ends]) => ({ link: Number(link), ends }));
    this.cycle = tokensIn(this.grid.cycle);
    this.aims = this.links.some(({ ends }) => geometry.distance(...ends) > 1.2); // some run diagonally
  }

  help() {
    const [first, last] = [this.grid.cycle[0][1], this.grid.cycle.at(-1)[1]];
    const drawn = this.grid.directed ? "line in its direction" : first;
    const aid = this.grid.aid ? `; right-click for “${last}”` : "";
    return `Drag to draw a ${drawn}, and again to erase${aid}. Keys: Shift and arrows.`;
  }

  token() {
    return "";
  }

  type() {
    return false;
  }

  advance() {}

  erase(place) {
    const blanks = this.#around(place).map(({ link }) => [link, ""]);
    this.edit(withTokens(this.sketch, this.grid.name, blanks));
  }

  carry(place, direction, aiding) {
    const aligned = ({ link }) => alignment(this.geometry.heading(place, link), direction);
    const [way] = this.#around(place).sort((one, other) => aligned(other) - aligned(one));
    if (!way || !(aligned(way) > 0.8)) return place;
    const drawn = this.grid.directed ? [this.#wayFrom(place, way.link), this.grid.aid] : this.cycle;
    const order = aiding ? [this.grid.aid] : drawn;
    this.#mark(way.link, nextIn(order, this.#markAt(way.link)));
    return way.ends.find((end) => end !== place) ?? place;
  }

  press(start, { secondary, aiding }) {
    const [isAid, gesture] = [secondary || aiding, {}];
    const order = this.cycle.filter((token) => (token === this.grid.aid) === isAid);
    let [from, token] = [start, null];
    const reach = (place) => {
      const link = this.#around(from).find(({ ends }) => place !== from && ends.includes(place))?.link;
      if (link !== undefined) {
        const way = this.grid.directed && !isAid && this.#wayFrom(from, link);
        token ??= nextIn(way ? [way] : order, this.#markAt(link)); // the first link decides between drawing and erasing
        this.#mark(link, token && (way || token), gesture);
      }
      from = place;
      return place;
    };
    // A stroke that passed no link is a tap, which marks the link under it.
    const end = (point) => {
      const links = this.links.map(({ link }) => link);
      const { place, distance } = this.geometry.nearest(links, point);
      if (token !== null || distance >= TAP_REACH) return;
      this.#mark(place, nextIn(isAid ? order : this.cycle, this.#markAt(place)));
    };
    return { reach, end };
  }

  /** The token of a directed link that is run through from this end. */
  #wayFrom(place, link) {
    return this.cycle[this.grid.links[link].indexOf(place)];
  }

  #around(place) {
    return this.links.filter(({ ends }) => ends.includes(place));
  }

  #markAt(link) {
    return tokensOf(this.sketch, this.grid.name)[link] ?? "";
  }

  #mark(link, token, gesture) {
    this.edit(withTokens(this.sketch, this.grid.name, [[link, token]]), gesture);
  }
}

/** The class of each `style` that the library may ask for. */
export const PENS = { tokens: TokenPen, cycle: CyclePen, line: LinePen };
