// What the editor draws over the picture: the cursor, free outside places, and tokens that cannot be read.

import { byId, shape } from "./dom.js";
import { PARAMETER, coordinates, isCell, isOutside } from "./places.js";

const LARGEST_SCALE = 1.7;
const SMALLEST_SCALE = 0.45;

/** Makes the board as large as the stage allows. */
export function fit({ width, height }) {
  const room = byId("stage").getBoundingClientRect();
  const fitting = Math.min((room.width - 40) / width, (room.height - 32) / height);
  const scale = Math.min(Math.max(fitting, SMALLEST_SCALE), LARGEST_SCALE);
  Object.assign(byId("board").style, { width: `${width * scale}px`, height: `${height * scale}px` });
  byId("overlay").setAttribute("viewBox", `0 0 ${width} ${height}`);
}

/** The lattice point under the mouse. An outside place fills its margin. */
export function latticePoint({ board, left, top, width, cell }, event) {
  const frame = byId("overlay").getBoundingClientRect();
  const along = (pixels, start, cells) => {
    const value = 1 + (2 * ((pixels * width) / frame.width - start)) / cell;
    return Math.min(Math.max(value, 0), 2 * cells + 2);
  };
  return [along(event.clientY - frame.top, top, board.rows), along(event.clientX - frame.left, left, board.columns)];
}

export function drawOverlay({ board, left, top, cell }, pen, cursor, faults) {
  const centre = (place) => {
    const [y, x] = coordinates(place);
    return { x: left + ((x - 1) * cell) / 2, y: top + ((y - 1) * cell) / 2 };
  };
  const box = (place, kind, inset = 2) => {
    const { x, y } = centre(place);
    if (!isCell(place)) return shape("circle", { class: kind, cx: x, cy: y, r: cell / 4 });
    const side = cell - 2 * inset;
    return shape("rect", { class: kind, x: x - side / 2, y: y - side / 2, width: side, height: side, rx: inset && 3 });
  };
  const isFree = (place) => isOutside(board, place) && !pen.token(place);
  const placed = faults.filter(({ place, token }) => token && place !== PARAMETER);
  byId("overlay").replaceChildren(
    ...(pen?.places.filter(isFree) ?? []).map((place) => box(place, "slot", 7)),
    ...(cursor === null ? [] : pen.company(cursor)).map((place) => box(place, "company", 0)),
    ...placed.flatMap(({ place, token }) => [
      box(place, "fault"),
      shape("text", { class: "fault-token", ...centre(place) }, token.length > 4 ? `${token.slice(0, 3)}…` : token),
    ]),
    ...(cursor === null ? [] : [box(cursor, "cursor")]),
  );
}
