// Places as the library numbers them: points of a lattice twice as fine as the grid, with cells at even coordinates.

const STRIDE = 1000;
const LAYER = STRIDE * STRIDE;

export const PARAMETER = 6 * LAYER;
export const ORTHOGONAL = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

export const coordinates = (place) => [Math.floor((place % LAYER) / STRIDE), place % STRIDE];
export const placeAt = (y, x) => y * STRIDE + x;

/** The place a whole cell's step away, which may be off the board. */
export function step(board, place, [dy, dx]) {
  const [y, x] = coordinates(place);
  const wrapped = (value, cells) => (board.wraps ? ((value - 1 + 2 * cells) % (2 * cells)) + 1 : value);
  return placeAt(wrapped(y + 2 * dy, board.rows), wrapped(x + 2 * dx, board.columns));
}

export function isOutside(board, place) {
  const [y, x] = coordinates(place);
  return y === 0 || x === 0 || y > 2 * board.rows + 1 || x > 2 * board.columns + 1;
}

export function isCell(place) {
  return place < LAYER && coordinates(place).every((value) => value % 2 === 0);
}

/** The one of these places that is nearest to a lattice point, and how far it is. */
export function nearest(board, places, [y, x]) {
  const gap = (a, b, cells) => (board.wraps ? Math.min(Math.abs(a - b), Math.abs(2 * cells - Math.abs(a - b))) : a - b);
  let best = { place: null, distance: Infinity };
  for (const place of places) {
    const [py, px] = coordinates(place);
    const distance = Math.hypot(gap(py, y, board.rows), gap(px, x, board.columns));
    if (distance < best.distance) best = { place, distance };
  }
  return best;
}

/** Where an arrow key leads: to the nearest of these places ahead, straight on if there is one. */
export function ahead(places, from, [dy, dx]) {
  const [y, x] = coordinates(from);
  let best = { place: from, cost: Infinity };
  for (const place of places) {
    const [py, px] = coordinates(place);
    const forward = (py - y) * dy + (px - x) * dx;
    const cost = forward + 1.5 * Math.abs((py - y) * dx - (px - x) * dy);
    if (forward > 0 && cost < best.cost) best = { place, cost };
  }
  return best.place;
}

/** A short name for the cursor's place. */
export function placeName(board, place) {
  const [y, x] = coordinates(place);
  if (y === 0 || y > 2 * board.rows + 1) return `${y ? "bottom" : "top"} ${x / 2}`;
  if (x === 0 || x > 2 * board.columns + 1) return `${x ? "right" : "left"} ${y / 2}`;
  return `r${y / 2}c${x / 2}`.replaceAll(".5", "½");
}
