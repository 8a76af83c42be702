// The board under mouse, finger and keyboard: it moves a cursor, and passes gestures on to a pen.

import { button, shape } from "./dom.js";
import { ARROWS, keyLabel } from "./keys.js";

const DIRECTIONS = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  Home: [-1, -1],
  PageUp: [1, -1],
  End: [-1, 1],
  PageDown: [1, 1],
};
const SIGN_NAMES = { "?": "hidden number", ",": "next number", "|": "another candidate", ".": "empty", "-": "minus" };
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const REACH = 0.71; // in cells: from the middle of a square to its corner
const AIM = 0.4; // the same for a pen that `aims`
const TREMBLE = 0.15; // how far a finger may move in a tap

export class Surface {
  pen = null;
  cursor = null;
  /** Whether the pen writes a solver's aids, as it does for the right mouse button: dots, crosses and candidates. */
  aiding = false;
  #stroke = null;

  /** The picture fills `element`. `onMove()` follows each move of the cursor; `onTurn(step)` asks for another pen. */
  constructor(element, { onMove, onTurn }) {
    Object.assign(this, { element, onMove, onTurn });
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", () => (this.#stroke = null));
    // Else a quick stroke counts as a fling, and the next tap only stops that.
    element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("keydown", (event) => {
      const isShortcut = (event.ctrlKey && !event.getModifierState("AltGraph")) || event.metaKey;
      const isNavigation = event.altKey && /^(Digit[123]|Arrow)/.test(event.code); // Alt may also type a character
      if (!isShortcut && !isNavigation && this.#key(event)) event.preventDefault();
    });
  }

  /** Takes up a pen, or none. The cursor stays as near to where it was as the pen allows. */
  take(pen) {
    const near = this.cursor === null ? null : this.pen.geometry.centre(this.cursor);
    this.pen = pen ?? null;
    if (!pen) return this.moveTo(null);
    const start = near ?? [pen.geometry.left + pen.geometry.cell / 2, pen.geometry.top + pen.geometry.cell / 2];
    this.moveTo(pen.gridAt.has(this.cursor) ? this.cursor : pen.geometry.nearest(pen.places, start).place);
  }

  moveTo(place) {
    this.cursor = this.pen?.gridAt.has(place) ? place : null;
    this.onMove();
  }

  /** What can be typed at the cursor, each as the key, its label, and what it means. */
  keys() {
    const grid = this.pen?.gridAt.get(this.cursor);
    if (!grid) return [];
    const named = this.pen.style === "line" ? [] : [...grid.symbols, ...grid.cycle];
    const order = grid.range?.[1] <= 9 ? "0123456789" : "1234567890";
    const digits = [...(grid.digits ? order : "")].filter((digit) => this.pen.allows(digit));
    const letters = grid.letters && grid.range ? [...ALPHABET.slice(grid.range[0] - 1, grid.range[1])] : [];
    return [
      ...[...digits, ...grid.numerals, ...letters].map((key) => [key, key]),
      ...[...grid.signs].map((sign) => [sign, sign, SIGN_NAMES[sign]]),
      ...grid.arrows.map((arrow) => [arrow, ARROWS[arrow].sign]),
      ...(grid.pointing === "compass" ? [["x", "x", "no numbers"]] : []),
      ...named.map(([token, name]) => [token, keyLabel(token, name), `Key: ${token}`]),
    ];
  }

  /** Buttons for these keys. They are for mouse and finger: each is on the keyboard too, so Tab passes over them. */
  keypad(keys) {
    const key = (label, title, act) => {
      const press = (event) => {
        act(event.timeStamp);
        this.element.focus({ preventScroll: true });
      };
      return button(label, press, { title, tabIndex: -1, onmousedown: (event) => event.preventDefault() });
    };
    return [
      ...keys.map(([typed, label, title = label]) => key(label, title, (time) => this.#type(typed, time))),
      key("Erase", "Delete", () => this.pen.erase(this.cursor)),
    ];
  }

  #type(key, time) {
    return (this.aiding && this.pen.note(this.cursor, key)) || this.pen.type(this.cursor, key, time);
  }

  #pointOf(event) {
    const frame = this.element.getBoundingClientRect();
    const scale = this.pen.geometry.width / frame.width;
    return [(event.clientX - frame.left) * scale, (event.clientY - frame.top) * scale];
  }

  #press(event) {
    if (!this.pen || event.button === 1 || !event.isPrimary) return;
    const { pen } = this;
    const point = this.#pointOf(event);
    const { place, distance } = pen.geometry.nearest(pen.places, point);
    if (distance > REACH && !pen.geometry.places[place]?.outside) return; // an outside place fills its margin
    this.element.setPointerCapture(event.pointerId);
    const manner = { secondary: event.button === 2, aiding: this.aiding, shift: event.shiftKey };
    this.#stroke = { point, place, pen, ...pen.press(place, manner) };
    this.moveTo(place);
  }

  /** Follows the pointer in small steps, so that a quick drag skips no cell. */
  #drag(event) {
    const stroke = this.#stroke;
    if (!stroke || !event.isPrimary) return;
    const [{ pen, point: from }, to] = [stroke, this.#pointOf(event)];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) / pen.geometry.cell;
    stroke.isDrag ||= length > TREMBLE;
    if (!stroke.isDrag) return;
    const steps = Math.ceil(4 * length);
    for (let done = 1; done <= steps; done += 1) {
      const point = from.map((value, axis) => value + ((to[axis] - value) * done) / steps);
      const { place, distance } = pen.geometry.nearest(pen.places, point);
      if (place !== stroke.place && distance <= (pen.aims ? AIM : REACH)) {
        stroke.place = place;
        this.moveTo(stroke.reach(place));
      }
    }
    stroke.point = to;
  }

  #release(event) {
    if (!event.isPrimary) return;
    this.#stroke?.end?.(this.#stroke.point);
    this.#stroke = null;
  }

  /** Says whether the key was used. */
  #key({ key, shiftKey, timeStamp }) {
    const { pen, cursor } = this;
    if (cursor !== null && key.length === 1 && key !== " " && this.#type(key, timeStamp)) return true;
    if (key === "[" || key === "]") this.onTurn(key === "]" ? 1 : -1);
    else if (cursor === null) return false;
    else if (DIRECTIONS[key]) {
      const direction = DIRECTIONS[key];
      if (shiftKey) this.moveTo(pen.carry(cursor, direction, this.aiding));
      else this.moveTo(pen.geometry.ahead(pen.places, cursor, direction));
      this.element.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (key === " ") pen.advance(cursor, timeStamp, this.aiding);
    else if (key === "Delete" || key === "Backspace") pen.erase(cursor);
    else return false;
    return true;
  }
}

/** A frame of this class around a place: a cell's outline drawn in by `inset` pixels, or a ring. */
export function frameOf(geometry, place, kind, inset = 2) {
  const [x, y] = geometry.centre(place);
  const half = geometry.cell / 2;
  const square = [[-half, -half], [half, -half], [half, half], [-half, half]];
  const corners = geometry.places[place].outside ? square : geometry.polygon(place);
  if (!corners) return shape("circle", { class: kind, cx: x, cy: y, r: half / 2 });
  const scale = 1 - inset / half;
  return shape("polygon", { class: kind, points: corners.map(([u, v]) => [x + u * scale, y + v * scale]).join(" ") });
}
