// Resizes a sketch. Its places are numbered as in the library: by a lattice that is twice as fine as the grid.

const STRIDE = 1000;
const LAYER = STRIDE * STRIDE;

export const PARAMETER = 6 * LAYER;

const coordinates = (place) => [Math.floor((place % LAYER) / STRIDE), place % STRIDE];
const placeAt = (y, x) => y * STRIDE + x;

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
