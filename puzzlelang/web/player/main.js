// The playable page: shows one puzzle at a time, and keeps the solver's progress in the browser.

import { button, byId, radio, redraw } from "../board/dom.js";
import { Geometry } from "../board/geometry.js";
import { isTyped } from "../board/keys.js";
import { PENS } from "../board/pens.js";
import { recall, remember } from "../board/storage.js";
import { Store, gridIn, withTokens } from "../board/store.js";
import { Surface, frameOf } from "../board/surface.js";
import { isSolved } from "./answers.js";
import { nextHint } from "./hints.js";
import { drawPuzzle } from "./marks.js";

const { puzzles, boards } = JSON.parse(byId("data").textContent);
const OPEN_KEY = `play.${puzzles[0].salt}.${puzzles.length}.open`; // which puzzle was open last
const games = new Map();
const navButtons = [...document.querySelectorAll("nav button")]; // one for each puzzle, unless there is only one
const surface = new Surface(byId("board"), { onMove: showCursor, onTurn: (step) => takeTool(tool + step) });

let game = null;
let tool = 0;
let hint = null;
let drawMarks = null;

/** The marks that the browser has kept for a puzzle, if they are marks. */
function keptTokens(puzzle) {
  const tokens = recall("localStorage", `play.${puzzle.salt}`)?.tokens;
  const isGrid = (grid) => grid && Object.values(grid).every((token) => typeof token === "string");
  return tokens && Object.values(tokens).every(isGrid) ? tokens : puzzle.start;
}

/** A puzzle with its store and its tools. */
function gameOf(puzzle) {
  if (games.has(puzzle)) return games.get(puzzle);
  const board = JSON.parse(boards[puzzle.board]);
  const [geometry, store] = [new Geometry(board.geometry), new Store({ sketch: { tokens: keptTokens(puzzle) } })];
  const pens = board.pens.map((pen) => {
    const grids = pen.grids.map((grid) => fitted(grid, puzzle));
    return new PENS[pen.style]({ ...pen, grids }, geometry, store);
  });
  store.onChange(() => {
    hint = null;
    showState();
    remember("localStorage", `play.${puzzle.salt}`, { tokens: store.now.sketch.tokens, solved: game.solved });
  });
  games.set(puzzle, { puzzle, geometry, store, tools: toolsOf(pens), grids: pens.map((pen) => pen.grid) });
  return games.get(puzzle);
}

/** A grid without the places that the puzzle settles, and with the range of its numbers. */
function fitted(grid, { locked, ranges }) {
  const isFree = (place) => !gridIn(locked, grid.name)?.includes(Number(place));
  const range = gridIn(ranges, grid.name) ?? grid.range ?? (grid.letters ? [1, 26] : null);
  const mayBeNegative = grid.digits && (!range || range[0] < 0);
  const signs = (grid.blank ? grid.signs : grid.signs.replace(".", "")) + (mayBeNegative ? "-" : "");
  if (!grid.links) return { ...grid, range, signs, places: grid.places.filter(isFree) };
  return { ...grid, links: Object.fromEntries(Object.entries(grid.links).filter(([link]) => isFree(link))) };
}

/** A pen gives a tool for the answer, and one for any aids. A name that several tools have gets the pen's too. */
function toolsOf(pens) {
  const modes = (pen) => (pen.style !== "tokens" || pen.grid.signs.includes("|") ? [false, true] : [false]);
  const tools = pens.flatMap((pen) => modes(pen).map((aiding) => ({ pen, aiding, label: toolName(pen, aiding) })));
  const isShared = (label) => tools.filter((each) => each.label === label).length > 1;
  return tools.map((each) => (isShared(each.label) ? { ...each, label: `${each.label}: ${each.pen.label}` } : each));
}

function toolName({ grid, style, label }, aiding) {
  if (!aiding) return style === "line" && grid.aid !== "." ? "border" : label;
  return { cycle: "dot", tokens: "candidates" }[style] ?? (grid.aid === "." ? "cross" : "same part");
}

function toolHelp({ pen: { style, grid }, aiding }) {
  if (style === "line" && grid.directed && !aiding) return "Drag the way that the line runs, and again to erase.";
  if (style === "line") return "Drag to draw, and again to erase. A tap between two points marks just there.";
  if (style === "cycle") return aiding ? "Tap or drag to note what stays empty." : "Tap or drag; again for a dot.";
  if (aiding) return "Choose a place, then add or remove candidates.";
  if (grid.pointing === "bunch") return "Drag from a place for each of its arrows, and again to take one away.";
  if (grid.pointing === "compass") return "Choose a place, then each number and its arrow.";
  if (grid.arrows.length) return "Choose a place, then a number and an arrow.";
  if (isTyped(grid)) return `Choose a place, then a ${grid.letters ? "letter" : "number"}.`;
  return "Tap a place for the next symbol.";
}

function show(index) {
  const puzzle = puzzles[index];
  [game, hint] = [gameOf(puzzle), null];
  const { width, height, cell } = game.geometry;
  for (const id of ["picture", "overlay"]) byId(id).setAttribute("viewBox", `0 0 ${width} ${height}`);
  byId("board").style.setProperty("--shape", width / height);
  byId("board").style.setProperty("--cells", width / cell);
  drawMarks = drawPuzzle(byId("picture"), puzzle, game.geometry, game.grids);
  byId("name").textContent = puzzles.length > 1 ? `${puzzle.number}. ${puzzle.title}` : puzzle.title;
  byId("facts").textContent = puzzle.facts;
  byId("notes").textContent = puzzle.notes.join(" · ");
  byId("hint").hidden = !puzzle.hints.length;
  document.querySelectorAll(".genre").forEach((each, section) => (each.hidden = section !== puzzle.section));
  navButtons.forEach((each, other) => each.setAttribute("aria-current", other === index));
  navButtons[index]?.parentElement.scrollTo({ left: navButtons[index].offsetLeft - 140 });
  byId("tools").replaceChildren(...game.tools.map(({ label }, at) => radio("tool", label, false, () => takeTool(at))));
  surface.take(null);
  takeTool(0);
  showState();
}

function takeTool(index) {
  if (!game.tools.length) return;
  tool = (index + game.tools.length) % game.tools.length;
  byId("tools").querySelectorAll("input")[tool].checked = true;
  byId("help").textContent = toolHelp(game.tools[tool]);
  surface.aiding = game.tools[tool].aiding;
  surface.take(game.tools[tool].pen);
}

function showState() {
  const { puzzle, store, grids } = game;
  const index = puzzles.indexOf(puzzle);
  drawMarks(store.now.sketch);
  game.solved = isSolved(puzzle, grids, store.now.sketch);
  document.body.dataset.solved = game.solved;
  navButtons[index]?.classList.toggle("solved", game.solved);
  byId("undo").disabled = !store.past.length;
  byId("redo").disabled = !store.future.length;
  byId("hint").disabled = game.solved;
  byId("hint").textContent = hint?.missing ? "Fill in" : "Hint";
  const onward = game.solved && index + 1 < puzzles.length && button("Next puzzle", () => go(index + 1));
  redraw(byId("status"), [index, statusText()], () => [statusText(), onward]);
  showCursor();
}

function statusText() {
  if (game.solved) return "Solved!";
  if (hint) return hint.wrong === undefined ? hint.text : "The framed mark is wrong.";
  return game.puzzle.more ? "This page does not know every answer, so it may miss yours." : "";
}

function showCursor() {
  const [{ geometry }, { pen, cursor }] = [game, surface];
  const frames = (places, kind) =>
    places.filter((place) => place in geometry.places).map((place) => frameOf(geometry, place, kind));
  const isTyped = pen?.style === "tokens";
  byId("overlay").replaceChildren(
    ...frames(hint?.reasons ?? [], "reason"),
    ...frames(hint?.missing?.map(({ place }) => place) ?? [], "decided"),
    ...frames([hint?.wrong], "wrong"),
    ...frames([cursor], isTyped ? "cursor typed" : "cursor"),
  );
  const keys = isTyped ? surface.keys().filter(([key]) => key !== "|") : [];
  redraw(byId("keypad"), keys, () => (keys.length ? surface.keypad(keys) : []));
  const spoken = cursor === null ? "" : `${geometry.places[cursor].name} ${pen.token(cursor)}`;
  redraw(byId("spoken"), spoken, () => [spoken]);
}

/** The first press points at the next step, and the second makes it. */
function giveHint() {
  const { puzzle, store } = game;
  if (hint?.missing) {
    const write = (sketch, { grid, place, token }) => withTokens(sketch, grid, [[place, token]]);
    return store.change({ sketch: hint.missing.reduce(write, store.now.sketch) });
  }
  hint = nextHint(puzzle, store.now.sketch) ?? { text: "There is no further hint." };
  showState();
}

function go(index) {
  remember("localStorage", OPEN_KEY, index);
  show(index);
}

function setUpControls() {
  byId("undo").onclick = () => game.store.undo();
  byId("redo").onclick = () => game.store.redo();
  byId("reset").onclick = () => game.store.change({ sketch: { tokens: game.puzzle.start } });
  byId("hint").onclick = giveHint;
  navButtons.forEach((each, index) => {
    each.onclick = () => go(index);
    each.classList.toggle("solved", recall("localStorage", `play.${puzzles[index].salt}`)?.solved === true);
  });
  document.addEventListener("keydown", (event) => {
    const id = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (!id || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    byId(id).click();
  });
  // The cursor of a pen that only draws shows once a key is used.
  byId("board").addEventListener("keyup", () => byId("board").classList.add("keyed"));
  byId("board").addEventListener("pointerdown", () => byId("board").classList.remove("keyed"));
}

function setUpTheme() {
  const root = document.documentElement;
  root.style.colorScheme = recall("localStorage", "play.theme") ?? "";
  byId("theme").onclick = () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.style.colorScheme = (root.style.colorScheme || preferred) === "dark" ? "light" : "dark";
    remember("localStorage", "play.theme", root.style.colorScheme);
  };
}

setUpTheme();
setUpControls();
const lastOpen = recall("localStorage", OPEN_KEY);
show(Number.isInteger(lastOpen) && puzzles[lastOpen] ? lastOpen : 0);
