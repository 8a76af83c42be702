// Changes to a sketch. Each returns a new sketch, or the same one if nothing changes.

import { ORTHOGONAL, PARAMETER, coordinates, placeAt, step } from "./places.js";

const own = (grids, name) => (Object.hasOwn(grids, name) ? grids[name] : undefined);

export const tokensOf = (sketch, grid) => own(sketch.tokens, grid) ?? {};
export const figuresOf = (sketch, grid) => own(sketch.figures, grid) ?? [];

/** Writes pairs of a place and a token. An empty token erases. */
export function withTokens(sketch, grid, pairs) {
  const tokens = { ...tokensOf(sketch, grid) };
  if (pairs.every(([place, token]) => (tokens[place] ?? "") === token)) return sketch;
  for (const [place, token] of pairs) {
    if (token) tokens[place] = token;
    else delete tokens[place];
  }
  return { ...sketch, tokens: { ...sketch.tokens, [grid]: tokens } };
}

/** Writes the tokens of several grids, as the server gives them. */
export const withGrids = (sketch, grids) =>
  Object.entries(grids).reduce((made, [grid, tokens]) => withTokens(made, grid, Object.entries(tokens)), sketch);

export const withFigures = (sketch, grid, figures) => ({ ...sketch, figures: { ...sketch.figures, [grid]: figures } });

export function withoutGrids(sketch, names) {
  const kept = (grids) => Object.fromEntries(Object.entries(grids).filter(([name]) => !names.includes(name)));
  return { ...sketch, tokens: kept(sketch.tokens), figures: kept(sketch.figures) };
}

/** Adds or cuts rows at the bottom and columns on the right. The clues beyond those sides move with them. */
export function resized(sketch, rows, columns) {
  const moved = (place) => {
    if (place === PARAMETER) return place;
    const [y, x] = coordinates(place);
    const along = (value, before, after) =>
      value === 2 * before + 2 ? 2 * after + 2 : value <= 2 * Math.min(before, after) + 1 ? value : NaN;
    return place - placeAt(y, x) + placeAt(along(y, sketch.rows, rows), along(x, sketch.columns, columns));
  };
  const each = (grids, convert) =>
    Object.fromEntries(Object.entries(grids).map(([name, grid]) => [name, convert(grid)]));
  const movedTokens = (grid) => Object.entries(grid).map(([place, token]) => [moved(Number(place)), token]);
  const cut = (figure) => ({ ...figure, cells: figure.cells.filter((cell) => moved(cell)) });
  return {
    ...sketch,
    rows,
    columns,
    tokens: each(sketch.tokens, (grid) => Object.fromEntries(movedTokens(grid).filter(([place]) => place))),
    figures: each(sketch.figures, (grid) => grid.map(cut).filter((figure) => figure.cells.length)),
  };
}

/** The cells that can be reached from one without leaving its label, or the lack of one. */
export function areaAround(labels, cells, board, start) {
  const area = new Set([start]);
  for (const cell of area) {
    for (const other of ORTHOGONAL.map((direction) => step(board, cell, direction))) {
      if (cells.has(other) && labels[other] === labels[start]) area.add(other);
    }
  }
  return area;
}

/**
 * Makes the painted cells a region: a new one, or if it `grows`, that of the first of them.
 * A region that this cuts apart becomes several, as it would look like several.
 */
export function withRegion(sketch, grid, board, painted, grows) {
  const before = tokensOf(sketch, grid.name);
  const cells = new Set(grid.places);
  const labels = { ...before };
  let last = Object.values(before).reduce((most, label) => Math.max(most, Number(label) || 0), 0);
  const relabel = (area, label = String(++last)) => area.forEach((cell) => (labels[cell] = label));
  if (grows && !before[painted[0]]) relabel(areaAround(before, cells, board, painted[0]));
  relabel(painted, grows ? labels[painted[0]] : undefined);
  const cutInto = new Set(painted.map((cell) => before[cell]).filter((label) => label && label !== labels[painted[0]]));
  for (const cell of cells) {
    if (cutInto.has(labels[cell])) relabel(areaAround(labels, cells, board, cell));
  }
  return withTokens(sketch, grid.name, Object.entries(labels));
}
