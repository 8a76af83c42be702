// The board under mouse and keyboard: the chosen pen, the cursor, and the keypad.

import { button, byId, make, radio, redraw } from "./dom.js";
import { withoutGrids } from "./edits.js";
import { drawOverlay, fit, latticePoint } from "./overlay.js";
import { penFrom } from "./pens.js";
import { ahead, coordinates, nearest, placeName } from "./places.js";
import { setMarking, showBare } from "./stage.js";
import { change, onChange, work } from "./work.js";

const DIRECTIONS = {
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  Home: [-1, -1],
  PageUp: [-1, 1],
  End: [1, -1],
  PageDown: [1, 1],
};
const ARROW_SIGNS = { "^": "↑", ">": "→", v: "↓", "<": "←", "(ne)": "↗", "(se)": "↘", "(sw)": "↙", "(nw)": "↖" };
const SIGN_NAMES = { "?": "hidden number", ",": "next number", "|": "another candidate", ".": "empty", "-": "minus" };

let geometry = null;
let faults = [];
let pens = [];
let pen = null;
let cursor = null;
let stroke = null;

/** Shows the server's reply to `board`. */
export function showBoard(reply) {
  const frame = ({ width, height, left, top }) => String([width, height, left, top]);
  showBare(reply.svg, !geometry || frame(geometry) !== frame(reply.geometry) || reply.faults.length > 0);
  ({ geometry, faults } = reply);
  pens = reply.pens.map((description) => penFrom(description, geometry.board));
  fit(geometry);
  redraw(
    byId("pens"),
    pens.map(({ label, marks }) => [label, marks]),
    () => [penGroup(false), penGroup(true)],
  );
  takePen(pens.find(({ label }) => label === pen?.label) ?? pens[0]);
}

function penGroup(marks) {
  const choices = pens.flatMap((each, index) =>
    each.marks === marks ? [radio("pen", each.label, false, () => takePen(pens[index]))] : [],
  );
  const caption = make("span", { className: "caption" }, marks ? "Mark" : "Set");
  return choices.length && make("div", { className: "row" }, caption, make("div", { className: "segments" }, choices));
}

function takePen(chosen) {
  pen = chosen ?? null;
  byId("pens")
    .querySelectorAll("input")
    .forEach((input, index) => (input.checked = pens[index] === pen));
  setMarking(Boolean(pen?.marks));
  const near = cursor === null ? [2, 2] : coordinates(cursor);
  moveTo(pen?.gridAt.has(cursor) ? cursor : nearest(geometry.board, pen?.places ?? [], near).place);
}

function moveTo(place) {
  cursor = pen?.gridAt.has(place) ? place : null;
  drawOverlay(geometry, pen, cursor, faults);
  const [name, token] = cursor === null ? ["", ""] : [placeName(geometry.board, cursor), pen.token(cursor)];
  const grid = pen?.gridAt.get(cursor);
  byId("entry").hidden = !grid || !pen.takesText;
  byId("spot").textContent = name;
  if (byId("token").value.trim() !== token) byId("token").value = token;
  byId("pen-help").textContent = grid ? pen.help(cursor) : "";
  redraw(byId("spoken"), [name, token], () => [`${name} ${token || "blank"}`]);
  const keys = grid ? keysOf(grid) : [];
  redraw(byId("keypad"), [keys, Boolean(grid)], () => [
    ...keys.map(([key, label, title = label]) => keyButton(label, title, (time) => pen.type(cursor, key, time))),
    grid && keyButton("Erase", "Delete", () => pen.erase(cursor)),
  ]);
}

/** Each as the key, its label, and what it means. */
function keysOf(grid) {
  const named = pen.style === "line" ? [] : [...grid.symbols, ...grid.cycle];
  return [
    ...[...(grid.digits ? "1234567890" : "")].map((digit) => [digit, digit]),
    ...[...grid.signs].map((sign) => [sign, sign, SIGN_NAMES[sign]]),
    ...grid.arrows.map((arrow) => [arrow, ARROW_SIGNS[arrow]]),
    ...named.map(([token, name]) => [token, name, `Key: ${token}`]),
  ];
}

/** The keypad is for the mouse: each of its keys is on the keyboard too, so Tab passes over it. */
function keyButton(label, title, act) {
  const press = (event) => {
    act(event.timeStamp);
    byId("board").focus();
  };
  return button(label, press, { title, tabIndex: -1, onmousedown: (event) => event.preventDefault() });
}

function pressPointer(event) {
  if (!pen || event.button === 1) return;
  const point = latticePoint(geometry, event);
  const { place, distance } = nearest(geometry.board, pen.places, point);
  if (distance > Math.SQRT2) return;
  byId("board").setPointerCapture(event.pointerId);
  stroke = { point, place, pen, ...pen.press(place, { secondary: event.button === 2, shift: event.shiftKey }) };
  moveTo(place);
}

/** Follows the mouse in small steps, so that a quick drag skips no cell. */
function movePointer(event) {
  if (!stroke) return;
  const [from, to] = [stroke.point, latticePoint(geometry, event)];
  const steps = Math.ceil(2 * Math.hypot(to[0] - from[0], to[1] - from[1]));
  for (let done = 1; done <= steps; done += 1) {
    const point = from.map((value, axis) => value + ((to[axis] - value) * done) / steps);
    const { place, distance } = nearest(geometry.board, stroke.pen.places, point);
    if (place !== stroke.place && distance <= (stroke.pen.aims ? 0.8 : Math.SQRT2)) {
      stroke.place = place;
      moveTo(stroke.reach(place));
    }
  }
  stroke.point = to;
}

function releasePointer() {
  stroke?.end?.(stroke.point);
  stroke = null;
}

/** Says whether the key was used. */
function pressKey({ key, shiftKey, timeStamp }) {
  if (cursor !== null && DIRECTIONS[key]) {
    moveTo(shiftKey ? pen.carry(cursor, DIRECTIONS[key]) : ahead(pen.places, cursor, DIRECTIONS[key]));
    byId("overlay").querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  } else if (cursor !== null && key === " ") pen.advance(cursor, timeStamp);
  else if (cursor !== null && (key === "Delete" || key === "Backspace")) pen.erase(cursor);
  else if (cursor !== null && key === "Enter" && pen.takesText) byId("token").select();
  else if (cursor !== null && key.length === 1 && pen.type(cursor, key, timeStamp)) return true;
  else if (key === "[" || key === "]") takePen(pens.at((pens.indexOf(pen) + (key === "]" ? 1 : -1)) % pens.length));
  else return false;
  return true;
}

export function setUpBoard() {
  const [board, token] = [byId("board"), byId("token")];
  board.addEventListener("pointerdown", pressPointer);
  board.addEventListener("pointermove", movePointer);
  board.addEventListener("pointerup", releasePointer);
  board.addEventListener("pointercancel", () => (stroke = null));
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  board.addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey && !event.getModifierState("AltGraph")) || event.metaKey;
    if (!isShortcut && !(event.altKey && /^(Digit[123]|Arrow)/.test(event.code)) && pressKey(event)) {
      event.preventDefault();
    }
  });
  token.addEventListener("input", () => pen.write(cursor, token.value.trim(), `token ${cursor}`));
  token.addEventListener("keydown", (event) => event.key === "Enter" && board.focus());
  byId("clear").addEventListener("click", () => {
    if (pen)
      change({
        sketch: withoutGrids(
          work.now.sketch,
          pen.grids.map(({ name }) => name),
        ),
      });
  });
  new ResizeObserver(() => geometry && fit(geometry)).observe(byId("stage"));
  onChange(() => geometry && moveTo(cursor));
}
