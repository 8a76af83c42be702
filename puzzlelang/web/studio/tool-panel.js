// The panel in which a tool works and shows its result. That is about one state of the work, and goes with the next.

import { byId } from "../board/dom.js";
import { Refusal, RequestQueue, Superseded, ask, withProgress } from "./requests.js";
import { tagRules } from "./switches.js";
import { showToolPicture } from "./views.js";
import { paragraph, problemParagraph } from "./wording.js";
import { onChange, withWork } from "./work.js";

const TAGS = ["used", "spare", "broken"];
const PARTIAL = "Stopped before the end. This is what it had";

const searching = new RequestQueue(0);
let session = null; // while the panel is open: any `job` at work, and whether the result is `partial`

export function show(...content) {
  const proviso = session?.partial && paragraph(PARTIAL, "legend");
  byId("result-body").replaceChildren(...[proviso, ...content].filter(Boolean));
}

/** Returns a function that says whether the panel still has the result that it has now. */
export function whileShown() {
  const mine = session;
  return () => mine === session;
}

function closeTool() {
  if (!session) return;
  session = null;
  searching.supersede();
  if (byId("result").contains(document.activeElement)) byId("board").focus();
  byId("result").hidden = true;
  for (const tag of TAGS) tagRules(tag, []);
  showToolPicture(null);
}

/** A tool at work hands in what it has, if it can. A second call closes the panel. */
export async function stopTool() {
  const [job, isShown] = [session?.job, whileShown()];
  if (job) session.job = null;
  const { stopped } = job ? await ask("stop", { job }).catch(() => ({})) : {};
  if (!stopped && isShown()) closeTool();
}

export function showFailure(error) {
  if (error instanceof Superseded) return;
  show(problemParagraph(error));
  if (!(error instanceof Refusal)) throw error;
}

export function openPanel(title, partial = false) {
  closeTool();
  session = { partial };
  byId("result").hidden = false;
  byId("result-title").textContent = title;
  byId("result-close").textContent = "Close";
}

/** Has the server do an action on the open work, and hands the reply to `present`. */
export async function run(action, title, present, options = {}) {
  openPanel(title);
  const [mine, isShown] = [session, whileShown()];
  const start = (job) => {
    mine.job = job;
    return searching.ask(action, withWork({ ...options, job }));
  };
  byId("result-close").textContent = "Stop";
  show(paragraph("Working…"));
  try {
    const reply = await withProgress(start, (note) => isShown() && show(paragraph(note, "progress")));
    mine.partial = reply.partial;
    if (isShown()) present(reply);
  } catch (error) {
    if (isShown()) showFailure(error);
  }
  mine.job = null;
  if (isShown()) byId("result-close").textContent = "Close";
}

export function setUpToolPanel() {
  byId("result-close").addEventListener("click", stopTool);
  onChange(closeTool);
}
