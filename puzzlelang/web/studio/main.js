// Starts the page, and holds what belongs to all of it: the theme, the history's buttons and the shortcuts.

import { arrive } from "./arrival.js";
import { setUpBoard } from "./board.js";
import { byId } from "../board/dom.js";
import { setUpEditor } from "./editor.js";
import { setUpExchange } from "./exchange.js";
import { setUpGenres } from "./genres.js";
import { setUpManual } from "./manual.js";
import { setUpPanel, stopTool } from "./panel.js";
import { setUpPrompter } from "./prompter.js";
import { setUpRules } from "./rules.js";
import { setUpSaver } from "./saver.js";
import { TOKEN_KEY, ask, takeToken } from "./server.js";
import { setUpSettings } from "./settings.js";
import { setUpShelf } from "./shelf.js";
import { recall, remember, storageKey } from "../board/storage.js";
import { setUpStudies } from "./studies.js";
import { setUpTools } from "./tools.js";
import { refresh, setUpVerdict, stop } from "./verdict.js";
import { setUpVocabulary } from "./vocabulary.js";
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

function shortcut(event) {
  if (document.querySelector("dialog[open]")) return null;
  if (event.key === "Escape") return () => [stop(), stopTool()];
  if (event.altKey) return !event.ctrlKey && PANELS[event.code] && (() => byId(PANELS[event.code]).focus());
  if (!event.ctrlKey && !event.metaKey) return null;
  if (event.target.matches("[type=search], [type=number]") && /^[yz]$/i.test(event.key)) return null; // its own typing
  const click = (id) => () => byId(id).click();
  return { z: event.shiftKey ? redo : undo, y: redo, s: click("export"), o: click("open") }[event.key.toLowerCase()];
}

function setUpShell() {
  byId("undo").addEventListener("click", undo);
  byId("redo").addEventListener("click", redo);
  onChange(() => {
    byId("toast").replaceChildren();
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
  setUpPrompter();
  setUpManual();
  setUpRules(studio);
  setUpVocabulary();
  setUpBoard();
  setUpSettings(studio.limits);
  setUpVerdict();
  setUpPanel();
  setUpTools(studio);
  setUpStudies(studio);
  setUpGenres();
  setUpExchange(studio.limits);
  setUpShelf(studio);
  setUpSaver();
  await arrive(studio);
}
document.querySelector("main").inert = !studio;
