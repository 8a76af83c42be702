// The gestures of each style of pen. A pen changes the work; where the cursor goes is the board's affair.

import { areaAround, figuresOf, tokensOf, withFigures, withRegion, withTokens } from "./edits.js";
import { coordinates, nearest, step } from "./places.js";
import { ARROW_OF, typed } from "./typing.js";
import { change, work } from "./work.js";

const PROMPT_MILLISECONDS = 1200;

const edit = (sketch, gesture) => change({ sketch }, gesture);
const next = (cycle, token) => cycle[cycle.indexOf(token) + 1] ?? "";
const tokensIn = (pairs) => pairs.map(([token]) => token);

let lastKey = {};

/** Numbers, lists, letters, arrows and symbols, and with a `cycle`, sets and holes. */
class TokenPen {
  /** Whether a drag must come near the middle of a cell, so that it can pass diagonally between two others. */
  aims = false;
  takesText = true;

  constructor(description, board) {
    Object.assign(this, description, { board });
    this.gridAt = new Map(this.grids.flatMap((grid) => grid.places.map((place) => [place, grid])));
    this.places = [...this.gridAt.keys()];
    this.grid = this.grids[0];
  }

  help(place) {
    const grid = this.gridAt.get(place) ?? this.grid;
    if (this.#cycle(grid).length) return "Click or press Space for the next one; drag to repeat it. Delete erases.";
    return [
      grid.digits || grid.letters ? "Click a place and type." : "Click a place.",
      grid.signs.includes(",") && "A comma or Space parts the numbers of a list.",
      grid.signs.includes("|") && "Write candidates as 1|2.",
      grid.arrows.length && "Drag, or press Shift and an arrow, to point.",
      "Delete erases.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  token(place) {
    return tokensOf(work.now.sketch, this.gridAt.get(place).name)[place] ?? "";
  }

  write(place, token, gesture) {
    edit(withTokens(work.now.sketch, this.gridAt.get(place).name, [[place, token]]), gesture);
  }

  erase(place) {
    this.write(place, "");
  }

  /** Says whether the key means anything here. `time` is when it was pressed. */
  type(place, key, time) {
    const prompt = lastKey.state === work.now && lastKey.place === place && time - lastKey.time < PROMPT_MILLISECONDS;
    const token = typed(this.gridAt.get(place), this.token(place), key, prompt);
    if (token === null) return false;
    const gesture = prompt ? lastKey.gesture : {};
    this.write(place, token, gesture);
    lastKey = { state: work.now, place, time, gesture };
    return true;
  }

  /** What Space does. */
  advance(place, time) {
    const grid = this.gridAt.get(place);
    const cycle = tokensIn([...grid.cycle, ...grid.symbols]);
    if (grid.signs.includes(",")) this.type(place, ",", time);
    else if (cycle.length) this.write(place, next(cycle, this.token(place)));
  }

  /** What Shift and an arrow do. Returns the cursor's next place. */
  carry(place, direction) {
    const to = step(this.board, place, direction);
    if (this.gridAt.get(place).arrows.length) {
      this.type(place, ARROW_OF[direction], 0);
      return place;
    }
    if (this.gridAt.get(to) !== this.gridAt.get(place)) return place;
    this.write(to, this.token(place));
    return to;
  }

  /** Begins a stroke of the mouse. Its `reach(place)` returns the cursor's next place; it may have an `end(point)`. */
  press(start, { secondary }) {
    const [grid, gesture] = [this.gridAt.get(start), {}];
    const cycle = this.#cycle(grid);
    if (cycle.length || secondary) {
      const order = secondary ? cycle.filter((token) => token === ".") : cycle;
      const token = next(order, this.token(start));
      const reach = (place) => {
        if (this.gridAt.get(place) === grid) this.write(place, token, gesture);
        return place;
      };
      reach(start);
      return { reach };
    }
    const reach = (place) => {
      if (!grid.arrows.length) return place;
      const direction = coordinates(place).map((value, axis) => Math.sign(value - coordinates(start)[axis]));
      const token = grid.arrows.includes(ARROW_OF[direction]) && typed(grid, this.token(start), ARROW_OF[direction]);
      if (token) this.write(start, token, gesture);
      return start;
    };
    return { reach };
  }

  /** The other cells that an edit at this place bears on. */
  company() {
    return [];
  }

  #cycle(grid) {
    return grid.digits || grid.letters || grid.arrows.length ? [] : tokensIn([...grid.cycle, ...grid.symbols]);
  }
}

class RegionPen extends TokenPen {
  takesText = false;

  help() {
    return "Drag to make a region, Shift-drag to grow one. Keys: Space, then Shift and arrows.";
  }

  type() {
    return false;
  }

  /** The region falls back to the cells that are in none. */
  erase(place) {
    edit(
      withTokens(
        work.now.sketch,
        this.grid.name,
        this.company(place).map((cell) => [cell, ""]),
      ),
    );
  }

  advance(place) {
    edit(withRegion(work.now.sketch, this.grid, this.board, [place], false));
  }

  carry(place, direction) {
    const to = step(this.board, place, direction);
    if (!this.gridAt.has(to)) return place;
    edit(withRegion(work.now.sketch, this.grid, this.board, [place, to], true));
    return to;
  }

  press(start, { secondary, shift }) {
    const [before, painted, gesture] = [work.now.sketch, [], {}];
    const reach = (place) => {
      painted.push(place);
      if (secondary) this.erase(place);
      else edit(withRegion(before, this.grid, this.board, painted, shift), gesture);
      return place;
    };
    reach(start);
    return { reach };
  }

  company(place) {
    const labels = tokensOf(work.now.sketch, this.grid.name);
    return labels[place] ? [...areaAround(labels, this.gridAt, this.board, place)] : [];
  }
}

/** Cages, and paths, whose cells have an order. The figure at a cell is the last one drawn through it. */
class FigurePen extends TokenPen {
  aims = this.style === "paths";

  help() {
    const noun = this.style === "paths" ? "path" : "cage";
    return `Drag to draw a ${noun}, then type any number. Keys: Space, then Shift and arrows. Delete removes it.`;
  }

  token(place) {
    return this.#figureAt(place)?.token ?? "";
  }

  write(place, token, gesture) {
    const figure = this.#figureAt(place);
    if (figure || token) this.#replace(figure, { cells: figure?.cells ?? [place], token }, gesture);
  }

  erase(place) {
    if (this.#figureAt(place)) this.#replace(this.#figureAt(place), null);
  }

  advance(place) {
    this.#replace(null, { cells: [place], token: "" });
  }

  carry(place, direction) {
    const to = step(this.board, place, direction);
    if (!this.gridAt.has(to)) return place;
    this.#grow(this.#figureAt(place), place, to);
    return to;
  }

  press(start, { secondary, shift }) {
    if (secondary) this.erase(start);
    const gesture = {};
    let [figure, from] = [shift ? this.#figureAt(start) : null, start];
    const reach = (place) => {
      if (!secondary) figure = this.#grow(figure, from, place, gesture);
      return (from = place);
    };
    return { reach };
  }

  company(place) {
    return this.#figureAt(place)?.cells ?? [];
  }

  /** A path grows only at its end, and shrinks when it steps back. From anywhere else, a new one starts. */
  #grow(figure, from, to, gesture) {
    const isPath = this.style === "paths";
    if (isPath && figure?.cells.at(-1) !== from) figure = null;
    const cells = figure?.cells ?? [from];
    const grown = !cells.includes(to) ? [...cells, to] : isPath ? cells.slice(0, cells.indexOf(to) + 1) : cells;
    return this.#replace(figure, { cells: grown, token: figure?.token ?? "" }, gesture);
  }

  #figureAt(place) {
    return figuresOf(work.now.sketch, this.grid.name).findLast((figure) => figure.cells.includes(place));
  }

  #replace(old, fresh, gesture) {
    const others = figuresOf(work.now.sketch, this.grid.name).filter((figure) => figure !== old);
    edit(withFigures(work.now.sketch, this.grid.name, fresh ? [...others, fresh] : others), gesture);
    return fresh;
  }
}

/** Lines and borders. The cursor stands on their points, and the marks on the links between those. */
class LinePen extends TokenPen {
  takesText = false;

  constructor(description, board) {
    super(description, board);
    this.links = Object.entries(this.grid.links).map(([link, ends]) => ({ link: Number(link), ends }));
    this.cycle = tokensIn(this.grid.cycle);
    this.aims = this.links.some(({ link }) => coordinates(link)[0] % 2 === coordinates(link)[1] % 2);
  }

  help() {
    const [first, last] = [this.grid.cycle[0][1], this.grid.cycle.at(-1)[1]];
    return `Drag to draw a ${first}, and again to erase; right-click for “${last}”. Keys: Shift and arrows.`;
  }

  token() {
    return "";
  }

  type() {
    return false;
  }

  advance() {}

  erase(place) {
    const around = this.links.filter(({ ends }) => ends.includes(place));
    edit(
      withTokens(
        work.now.sketch,
        this.grid.name,
        around.map(({ link }) => [link, ""]),
      ),
    );
  }

  carry(place, direction) {
    const to = step(this.board, place, direction);
    const link = this.#between(place, to);
    if (link) this.#mark(link, next(this.cycle, this.#markAt(link)));
    return link ? to : place;
  }

  press(start, { secondary }) {
    const [order, gesture] = [secondary ? this.cycle.slice(-1) : this.cycle.slice(0, -1), {}];
    let [from, token] = [start, null];
    const reach = (place) => {
      const link = this.#between(from, place);
      if (link) this.#mark(link, (token ??= next(order, this.#markAt(link))), gesture);
      return (from = place);
    };
    const end = (point) => {
      const { place, distance } = nearest(
        this.board,
        this.links.map(({ link }) => link),
        point,
      );
      if (token === null && distance < 0.7)
        this.#mark(place, next(secondary ? order : this.cycle, this.#markAt(place)));
    };
    return { reach, end };
  }

  #between(one, other) {
    return this.links.find(({ ends }) => one !== other && ends.includes(one) && ends.includes(other))?.link;
  }

  #markAt(link) {
    return tokensOf(work.now.sketch, this.grid.name)[link] ?? "";
  }

  #mark(link, token, gesture) {
    edit(withTokens(work.now.sketch, this.grid.name, [[link, token]]), gesture);
  }
}

class CyclePen extends TokenPen {
  takesText = false;
}

const STYLES = {
  tokens: TokenPen,
  cycle: CyclePen,
  regions: RegionPen,
  cages: FigurePen,
  paths: FigurePen,
  line: LinePen,
};

export const penFrom = (description, board) => new STYLES[description.style](description, board);
