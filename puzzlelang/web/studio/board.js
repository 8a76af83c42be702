// The board's panel: the choice of pens, the keypad, and what the editor draws over the picture.

import { byId, make, radio, redraw, shape } from "../board/dom.js";
import { Geometry } from "../board/geometry.js";
import { PENS } from "../board/pens.js";
import { withTokens } from "../board/store.js";
import { Surface, frameOf } from "../board/surface.js";
import { FIGURE_PENS } from "./figure-pens.js";
import { withoutGrids } from "./sketch.js";
import { setMarking, showBare } from "./views.js";
import { change, onChange, work } from "./work.js";

const STYLES = { ...PENS, ...FIGURE_PENS };
const LARGEST_SCALE = 1.7;
const SMALLEST_SCALE = 0.45;

let geometry = null;
let known = {};
let lastHome = null;
let faults = [];
let pens = [];
let surface = null;

/** The geometry and the pens that the page has. Told their `frame`, the server does not send them again. */
export const knownFrame = () => known;

/** For work whose rules have had an error since it was opened. */
export function showNoBoard() {
  showBare(null, true);
  [known, pens, faults] = [{}, [], []];
  redraw(byId("pens"), [], () => []);
  takePen(null);
}

/** Shows the server's reply to `board`. Another puzzle, which has another `home`, starts with the first pen. */
export function showBoard(reply, home) {
  const bounds = ({ width, height, left, top }) => String([width, height, left, top]);
  const hasMoved = !geometry || bounds(geometry) !== bounds(reply.geometry);
  const label = home === lastHome ? surface.pen?.label : null;
  showBare(reply.svg, hasMoved || reply.faults.length > 0);
  [faults, lastHome] = [reply.faults, home];
  if (reply.frame !== known.frame) {
    known = { frame: reply.frame, geometry: reply.geometry, pens: reply.pens };
    geometry = new Geometry(reply.geometry);
    pens = reply.pens.map((description) => new STYLES[description.style](description, geometry, work));
    fit();
  }
  const choices = pens.map(({ label, marks }) => [label, marks]);
  redraw(byId("pens"), choices, () => [penGroup(false), penGroup(true)]);
  takePen(pens.find((pen) => pen.label === label) ?? pens[0]);
}

/** Writes pasted text at the cursor. Says whether the pen takes text. */
export function pasteToken(token) {
  const { pen, cursor } = surface;
  if (cursor === null || !pen.takesText) return false;
  pen.write(cursor, token);
  return true;
}

/** Regions and the borders inside them share a grid. Clearing the borders leaves the regions. */
function clearPen() {
  const { pen } = surface;
  if (!pen) return;
  const links = pen.grid.links && Object.keys(pen.grid.links).map((link) => [link, ""]);
  const names = pen.grids.map(({ name }) => name);
  const sharesGrid = pens.some((other) => other !== pen && other.grid.name === pen.grid.name);
  if (links && sharesGrid) change({ sketch: withTokens(work.now.sketch, pen.grid.name, links) });
  else change({ sketch: withoutGrids(work.now.sketch, names) });
}

/** Makes the board as large as the stage allows. */
function fit() {
  const [{ width, height }, room] = [geometry, byId("stage").getBoundingClientRect()];
  const fitting = Math.min((room.width - 40) / width, (room.height - 32) / height);
  const scale = Math.min(Math.max(fitting, SMALLEST_SCALE), LARGEST_SCALE);
  Object.assign(byId("board").style, { width: `${width * scale}px`, height: `${height * scale}px` });
  byId("overlay").setAttribute("viewBox", `0 0 ${width} ${height}`);
}

function penGroup(marks) {
  const choices = pens.flatMap((each, index) =>
    each.marks === marks ? [radio("pen", each.label, false, () => takePen(pens[index]))] : [],
  );
  const caption = make("span", { className: "caption" }, marks ? "Mark" : "Set");
  return choices.length && make("div", { className: "row" }, caption, make("div", { className: "segments" }, choices));
}

function takePen(pen) {
  const inputs = byId("pens").querySelectorAll("input");
  inputs.forEach((input, index) => (input.checked = pens[index] === pen));
  setMarking(Boolean(pen?.marks));
  surface.take(pen);
}

function showCursor() {
  const { pen, cursor } = surface;
  const [name, token] = cursor === null ? ["", ""] : [geometry.places[cursor].name, pen.token(cursor)];
  const keys = surface.keys();
  drawOverlay(pen, cursor);
  byId("entry").hidden = cursor === null || !pen.takesText;
  byId("spot").textContent = name;
  if (byId("token").value.trim() !== token) byId("token").value = token;
  byId("pen-help").textContent = cursor === null ? "" : pen.help(cursor);
  redraw(byId("spoken"), [name, token], () => [`${name} ${token || "blank"}`]);
  redraw(byId("keypad"), [keys, cursor === null], () => (cursor === null ? [] : surface.keypad(keys)));
}

/** The cursor, free outside places, and tokens that cannot be read. */
function drawOverlay(pen, cursor) {
  const isFree = (place) => geometry.places[place].outside && !pen.token(place);
  const fault = ({ place, token }) => {
    const [x, y] = geometry.centre(place);
    const text = token.length > 4 ? `${token.slice(0, 3)}…` : token;
    return [frameOf(geometry, place, "fault"), shape("text", { class: "fault-token", x, y }, text)];
  };
  byId("overlay").replaceChildren(
    ...(pen?.places.filter(isFree) ?? []).map((place) => frameOf(geometry, place, "slot", 7)),
    ...(cursor === null ? [] : pen.cellsOfFigure(cursor))
      .filter((place) => place in geometry.places)
      .map((place) => frameOf(geometry, place, "figure", 0)),
    ...faults.filter(({ place, token }) => token && place in geometry.places).flatMap(fault),
    ...(cursor === null ? [] : [frameOf(geometry, cursor, "cursor")]),
  );
}

export function setUpBoard() {
  const [board, token] = [byId("board"), byId("token")];
  const onTurn = (step) => takePen(pens.at((pens.indexOf(surface.pen) + step) % pens.length));
  surface = new Surface(board, { onMove: showCursor, onTurn });
  board.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || byId("entry").hidden) return;
    event.preventDefault();
    token.select();
  });
  token.addEventListener("input", () => {
    surface.pen.write(surface.cursor, token.value.trim(), `token ${surface.cursor}`);
  });
  token.addEventListener("keydown", (event) => event.key === "Enter" && board.focus());
  byId("clear").addEventListener("click", clearPen);
  new ResizeObserver(() => geometry && fit()).observe(byId("stage"));
  onChange(() => geometry && showCursor());
}
