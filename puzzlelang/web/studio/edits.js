// Changes to a sketch. Each returns a new sketch, or the same one if nothing changes.

import { gridIn, tokensOf, withTokens } from "../board/store.js";

export const figuresOf = (sketch, grid) => gridIn(sketch.figures, grid) ?? [];

export const withFigures = (sketch, grid, figures) => ({ ...sketch, figures: { ...sketch.figures, [grid]: figures } });

export function withoutGrids(sketch, names) {
  const kept = (grids) => Object.fromEntries(Object.entries(grids).filter(([name]) => !names.includes(name)));
  return { ...sketch, tokens: kept(sketch.tokens), figures: kept(sketch.figures) };
}

/** The cells that can be reached from one without leaving its label, or the lack of one. */
export function areaAround(labels, cells, geometry, start) {
  const area = new Set([start]);
  for (const cell of area) {
    for (const other of geometry.places[cell].neighbours) {
      if (cells.has(other) && labels[other] === labels[start]) area.add(other);
    }
  }
  return area;
}

/**
 * Makes the painted cells a region: a new one, or if it `grows`, that of the first of them.
 * A region that this cuts apart becomes several, as it would look like several.
 */
export function withRegion(sketch, grid, geometry, painted, grows) {
  const before = tokensOf(sketch, grid.name);
  const cells = new Set(grid.places);
  const labels = { ...before };
  let last = Object.values(before).reduce((most, label) => Math.max(most, Number(label) || 0), 0);
  const relabel = (area, label = String(++last)) => area.forEach((cell) => (labels[cell] = label));
  if (grows && !before[painted[0]]) relabel(areaAround(before, cells, geometry, painted[0]));
  relabel(painted, grows ? labels[painted[0]] : undefined);
  const cutInto = new Set(painted.map((cell) => before[cell]).filter((label) => label && label !== labels[painted[0]]));
  for (const cell of cells) {
    if (cutInto.has(labels[cell])) relabel(areaAround(labels, cells, geometry, cell));
  }
  return withTokens(sketch, grid.name, Object.entries(labels));
}
