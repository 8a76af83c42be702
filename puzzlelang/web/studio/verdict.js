// Follows the work: has the rules reviewed, the board drawn and the puzzle solved, and shows the verdict.
// Every reply is for one state, and its verdict is dropped unless that state is still the current one.

import { byId } from "../board/dom.js";
import { knownFrame, showBoard, showNoBoard } from "./board.js";
import { showInherited } from "./drawer.js";
import { showReview } from "./editor.js";
import { Refusal, RequestQueue, Superseded, Unreachable } from "./requests.js";
import { showSettings } from "./settings.js";
import { showSentences, tagRules } from "./switches.js";
import { forgetViews, offerViews } from "./views.js";
import { paragraph, problemParagraph, reasonList, sentences } from "./wording.js";
import { onChange, work } from "./work.js";

const SLOW_MILLISECONDS = 400;
const TITLES = { unique: "Unique", multiple: "Several answers", none: "No answer" };
const SIGNS = { unique: "✓", multiple: "2+", none: "✕", error: "!", stopped: "■", working: "" };

const reading = new RequestQueue();
const searching = new RequestQueue(200);
let reviewed = {};
let turn = 0;
let stopped = false;
let ticker = null;

function say(state, title, ...detail) {
  byId("verdict").dataset.state = state;
  byId("verdict-sign").textContent = SIGNS[state];
  byId("verdict-title").textContent = title;
  byId("verdict-detail").replaceChildren(...sentences(...detail));
  byId("again").hidden = state !== "stopped";
}

const showFindings = (...content) => byId("findings").replaceChildren(...content);

/** Lets the verdict reach the screen before the next search takes the processor. A hidden tab paints nothing. */
const painted = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, SLOW_MILLISECONDS);
  });

/** Once the work is slow, offers to stop it and counts the seconds. */
function setBusy(busy) {
  const started = performance.now();
  const tick = () => {
    byId("stop").hidden = false;
    byId("stop").dataset.seconds = Math.round((performance.now() - started) / 1000);
  };
  clearInterval(ticker);
  ticker = busy ? setInterval(tick, SLOW_MILLISECONDS) : null;
  byId("stop").hidden = true;
  byId("verdict").dataset.busy = busy;
}

async function review(rules) {
  const failed = (error) => {
    if (!(error instanceof Refusal) || error instanceof Unreachable) throw error;
    return { review: { error } };
  };
  reviewed = {};
  const reply = await reading.ask("review", { rules }).catch(failed);
  if (rules !== work.now.rules) throw new Superseded();
  reviewed = { rules, error: reply.review.error };
  showReview(reply.review);
  showSentences(reply.review);
  showInherited(reply.review);
}

/** Shows a board even if it is a step behind, so that the picture follows a long drag. */
async function draw({ sketch, home }, rules) {
  const known = knownFrame();
  const board = await reading.ask("board", { rules, sketch, frame: known.frame });
  showBoard({ ...known, ...board }, home);
  showSettings(board);
  if (board.sketch && work.now.sketch === sketch) {
    if (home.saved.sketch === sketch) home.saved = { ...home.saved, sketch: board.sketch };
    work.become({ ...work.now, sketch: board.sketch }); // the same board, numbered for another tiling
  }
  return board;
}

/** `current(promise)` gives the promise's result, unless the state is no longer the current one by then. */
async function judge(state, current) {
  const { rules, sketch } = state;
  if (reviewed.rules !== rules) await current(review(rules));
  const kept = work.soundRules && "the board keeps the last rules that worked";
  if (reviewed.error) say("error", "Error in the rules", kept);
  else work.soundRules = rules;
  if (!work.soundRules) return showNoBoard();
  const search = async (action) => {
    const reply = !stopped && (await current(searching.ask(action, { rules, sketch })));
    if (stopped) throw new Superseded();
    return reply;
  };
  const solving = reviewed.error ? null : search("solve");
  solving?.catch(() => {}); // its failure counts only if the board has no fault to show
  const [fault] = (await current(draw(state, work.soundRules))).faults;
  if (reviewed.error) return;
  if (fault) return say("error", "Not a puzzle yet", fault.message, fault.hint);

  const { status, seconds, marked, pictures } = await solving;
  const time = seconds < 1 ? `${Math.ceil(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
  const took = `${status === "none" ? "proved" : "found"} in ${time}`;
  say(status, TITLES[status], marked ? `with your marks taken as true; ${took}` : took);
  offerViews(pictures.map((picture) => ({ ...picture, first: status === "unique" })));
  if (status === "multiple") {
    showFindings(paragraph("Finding what all answers share…"));
    await current(painted());
    const forced = await search("forced");
    offerViews([{ ...forced.picture, first: true }, ...pictures]);
    const examples = "“Answer 1” and “Answer 2” are two of them, framed where they differ";
    showFindings(paragraph(forced.summary), paragraph(examples));
  } else if (status === "none") {
    showFindings(paragraph("Finding what clashes…"));
    await current(painted());
    const clash = await search("clash");
    offerViews([{ ...clash.picture, first: true, urgent: true }]);
    tagRules("clashes", clash.reasons);
    showFindings(paragraph("These cannot all hold:"), reasonList(clash.reasons));
  }
}

export async function refresh() {
  const mine = ++turn;
  const current = async (promise) => {
    const reply = await promise;
    if (mine !== turn) throw new Superseded();
    return reply;
  };
  stopped = false;
  searching.supersede();
  say("working", "Working…");
  showFindings();
  tagRules("clashes", []);
  forgetViews();
  setBusy(true);
  try {
    await judge(work.now, current);
  } catch (error) {
    if (mine !== turn || error instanceof Superseded) return;
    if (byId("verdict").dataset.state === "working") say("error", "No verdict", error.message, error.hint);
    else showFindings(problemParagraph(error));
    if (!(error instanceof Refusal)) throw error;
  } finally {
    if (mine === turn) setBusy(false);
  }
}

/** Ends the search. The board is still drawn. */
export function stopSearch() {
  if (ticker === null) return;
  stopped = true;
  searching.supersede(0);
  setBusy(false);
  showFindings();
  if (byId("verdict").dataset.state === "working") say("stopped", "Stopped", "there is no verdict");
  byId("again").hidden = false;
}

export function setUpVerdict() {
  byId("stop").addEventListener("click", () => {
    stopSearch();
    byId("again").focus();
  });
  byId("again").addEventListener("click", refresh);
  onChange(refresh);
}
