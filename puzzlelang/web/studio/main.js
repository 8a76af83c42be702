// Starts the page, and holds what belongs to all of it: the theme, the history's buttons and the shortcuts.

import { byId } from "../board/dom.js";
import { recall, remember, storageKey } from "../board/storage.js";
import { setUpAutosave } from "./autosave.js";
import { setUpBoard } from "./board.js";
import { setUpDrawer } from "./drawer.js";
import { setUpEditor } from "./editor.js";
import { setUpGenreTools } from "./genre-tools.js";
import { setUpGenres } from "./genres.js";
import { setUpImportExport } from "./import-export.js";
import { setUpManual } from "./manual.js";
import { setUpPopups } from "./popups.js";
import { setUpPuzzleTools } from "./puzzle-tools.js";
import { TOKEN_KEY, ask, takeToken } from "./requests.js";
import { setUpSettings } from "./settings.js";
import { setUpShelf } from "./shelf.js";
import { openFirstWork } from "./startup.js";
import { setUpSwitches } from "./switches.js";
import { dismissToast } from "./toast.js";
import { setUpToolPanel, stopTool } from "./tool-panel.js";
import { refresh, setUpVerdict, stopSearch } from "./verdict.js";
import { onChange, work } from "./work.js";

const PANELS = { Digit1: "source", Digit2: "board", Digit3: "generate" };

const undo = () => work.undo();
const redo = () => work.redo();

function setUpTheme() {
  const theme = byId("theme");
  const apply = () => (document.documentElement.style.colorScheme = theme.value);
  theme.value = recall("localStorage", "theme") ?? theme.value;
  theme.addEventListener("change", () => {
    remember("localStorage", "theme", theme.value);
    apply();
  });
  apply();
}

function stopAll() {
  stopSearch();
  stopTool();
}

/** What a key does anywhere on the page, if anything. */
function shortcut(event) {
  if (document.querySelector("dialog[open]")) return null;
  if (event.key === "Escape") return stopAll;
  if (event.altKey) {
    const panel = !event.ctrlKey && PANELS[event.code];
    return panel ? () => byId(panel).focus() : null;
  }
  if (!event.ctrlKey && !event.metaKey) return null;
  if (event.target.matches("[type=search], [type=number]") && /^[yz]$/i.test(event.key)) return null; // its own typing
  const click = (id) => () => byId(id).click();
  return { z: event.shiftKey ? redo : undo, y: redo, s: click("export"), o: click("open") }[event.key.toLowerCase()];
}

function setUpShell() {
  byId("undo").addEventListener("click", undo);
  byId("redo").addEventListener("click", redo);
  onChange(() => {
    dismissToast();
    byId("undo").disabled = !work.past.length;
    byId("redo").disabled = !work.future.length;
  });
  byId("help").addEventListener("click", () => byId("help-dialog").showModal());
  for (const control of document.querySelectorAll("[data-close]")) {
    control.addEventListener("click", () => control.closest("dialog").close());
  }
  document.addEventListener("keydown", (event) => {
    const act = shortcut(event);
    if (!act) return;
    event.preventDefault();
    act();
  });
}

/** A new token means a new run of the server, which may have been given other files. */
function followRestarts() {
  addEventListener("hashchange", () => {
    takeToken();
    location.reload();
  });
  addEventListener("storage", ({ key }) => {
    if (key !== storageKey(TOKEN_KEY)) return;
    takeToken();
    if (work.now) refresh();
    else location.reload();
  });
}

takeToken();
followRestarts();
setUpTheme();
const studio = await ask("start").catch(() => null); // the page says by itself why it is cut off
if (studio) {
  setUpShell();
  setUpEditor();
  setUpPopups();
  setUpManual();
  setUpSwitches(studio);
  setUpDrawer();
  setUpBoard();
  setUpSettings(studio.limits);
  setUpVerdict();
  setUpToolPanel();
  setUpPuzzleTools(studio);
  setUpGenreTools(studio);
  setUpGenres();
  setUpImportExport(studio.limits);
  setUpShelf(studio);
  setUpAutosave();
  await openFirstWork(studio);
}
document.querySelector("main").inert = !studio;
