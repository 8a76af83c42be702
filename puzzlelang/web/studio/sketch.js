// Changes to a sketch. Each returns a new sketch, or the same one if nothing changes.

import { gridIn, tokensOf, withTokens } from "../board/store.js";

/** A blank board of the same size and tiling. */
export function blankSketch({ rows, columns, tiling }) {
  return { rows, columns, tiling, tokens: {}, figures: {}, metadata: {} };
}

export const figuresOf = (sketch, grid) => gridIn(sketch.figures, grid) ?? [];

export const withFigures = (sketch, grid, figures) => ({ ...sketch, figures: { ...sketch.figures, [grid]: figures } });

export function withoutGrids(sketch, names) {
  const kept = (grids) => Object.fromEntries(Object.entries(grids).filter(([name]) => !names.includes(name)));
  return { ...sketch, tokens: kept(sketch.tokens), figures: kept(sketch.figures) };
}

/** Whether a region came from a file in several pieces. Any other ends where its label does. */
const isScattered = (label) => label?.startsWith("*");

/** The cells of the region at a cell that has a label. */
export const regionAt = (labels, cells, geometry, cell) =>
  isScattered(labels[cell])
    ? [...cells.keys()].filter((other) => labels[other] === labels[cell])
    : [...areaAround(labels, cells, geometry, cell)];

/** The cells that can be reached from one without leaving its label, or the lack of one. */
function areaAround(labels, cells, geometry, start) {
  const area = new Set([start]);
  for (const cell of area) {
    for (const other of geometry.places[cell].neighbours) {
      if (cells.has(other) && labels[other] === labels[start]) area.add(other);
    }
  }
  return area;
}

/** Makes the painted cells a region: a new one, or if it `grows`, that of the first of them. */
export function withRegion(sketch, grid, geometry, painted, grows) {
  const [before, first] = [tokensOf(sketch, grid.name), painted[0]];
  const highest = Object.values(before).reduce((most, label) => Math.max(most, Number(label) || 0), 0);
  let [label, cells] = [String(highest + 1), painted];
  if (grows && isScattered(before[first])) label = before[first];
  else if (grows && (before[first] || !grid.caged)) {
    // Among cages, a cell without a label is by itself. Elsewhere, the area around it is one region.
    cells = [...painted, ...areaAround(before, new Set(grid.places), geometry, first)];
  }
  const labels = cells.map((cell) => [cell, label]);
  return withTokens(sketch, grid.name, labels);
}
