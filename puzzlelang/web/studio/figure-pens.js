// The pens that only a setter needs: for regions, cages and paths.

import { TokenPen } from "../board/pens.js";
import { tokensOf, withTokens } from "../board/store.js";
import { figuresOf, regionAt, withFigures, withRegion } from "./sketch.js";

class RegionPen extends TokenPen {
  takesText = false;

  help() {
    const number = this.grid.numbers ? " Type its number, if it has one." : "";
    return `Drag to make a region, Shift-drag to grow one.${number} Keys: Space, then Shift and arrows.`;
  }

  token(place) {
    const numbers = tokensOf(this.sketch, this.grid.numbers);
    const written = this.#cellsAt(place).map((cell) => numbers[cell]);
    return written.find(Boolean) ?? "";
  }

  type(place, key, time) {
    return Boolean(this.grid.numbers) && super.type(place, key, time);
  }

  /** A region's number stands in its first cell, unless it has one elsewhere. */
  write(place, token, gesture) {
    const [cells, numbers] = [this.#cellsAt(place), tokensOf(this.sketch, this.grid.numbers)];
    const cell = cells.find((each) => numbers[each]) ?? Math.min(...cells);
    this.edit(withTokens(this.sketch, this.grid.numbers, [[cell, token]]), gesture);
  }

  #cellsAt(place) {
    return this.cellsOfFigure(place).length ? this.cellsOfFigure(place) : [place];
  }

  /** The region falls back to the cells that are in none. */
  erase(place) {
    const blanks = this.cellsOfFigure(place).map((cell) => [cell, ""]);
    this.edit(withTokens(this.sketch, this.grid.name, blanks));
  }

  advance(place) {
    this.edit(withRegion(this.sketch, this.grid, this.geometry, [place], false));
  }

  carry(place, direction) {
    const to = this.geometry.step(this.places, place, direction);
    if (to === null) return place;
    this.edit(withRegion(this.sketch, this.grid, this.geometry, [place, to], true));
    return to;
  }

  press(start, { secondary, shift }) {
    const [before, painted, gesture] = [this.sketch, [], {}];
    const reach = (place) => {
      painted.push(place);
      if (secondary) this.erase(place);
      else this.edit(withRegion(before, this.grid, this.geometry, painted, shift), gesture);
      return place;
    };
    reach(start);
    return { reach };
  }

  cellsOfFigure(place) {
    const labels = tokensOf(this.sketch, this.grid.name);
    return labels[place] ? regionAt(labels, this.gridAt, this.geometry, place) : [];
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
    const to = this.geometry.step(this.places, place, direction);
    if (to === null) return place;
    this.#grow(this.#figureAt(place), place, to);
    return to;
  }

  press(start, { secondary, shift }) {
    if (secondary) this.erase(start);
    const gesture = {};
    let [figure, from] = [shift ? this.#figureAt(start) : null, start];
    const reach = (place) => {
      if (!secondary) figure = this.#grow(figure, from, place, gesture);
      from = place;
      return place;
    };
    return { reach };
  }

  cellsOfFigure(place) {
    return this.#figureAt(place)?.cells ?? [];
  }

  /** A path grows only at its end, and shrinks when it steps back. From anywhere else, a new one starts. */
  #grow(figure, from, to, gesture) {
    const isPath = this.style === "paths";
    if (isPath && figure?.cells.at(-1) !== from) figure = null;
    let cells = figure?.cells ?? [from];
    if (!cells.includes(to)) cells = [...cells, to];
    else if (isPath) cells = cells.slice(0, cells.indexOf(to) + 1);
    return this.#replace(figure, { cells, token: figure?.token ?? "" }, gesture);
  }

  #figureAt(place) {
    return figuresOf(this.sketch, this.grid.name).findLast((figure) => figure.cells.includes(place));
  }

  #replace(old, fresh, gesture) {
    const others = figuresOf(this.sketch, this.grid.name).filter((figure) => figure !== old);
    this.edit(withFigures(this.sketch, this.grid.name, fresh ? [...others, fresh] : others), gesture);
    return fresh;
  }
}

export const FIGURE_PENS = { regions: RegionPen, cages: FigurePen, paths: FigurePen };
