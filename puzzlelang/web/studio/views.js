// Which picture the board shows: the bare puzzle, one of the verdict's views, or a tool's.

import { byId, make, radio, redraw } from "../board/dom.js";

const PUZZLE = "Puzzle";
const HOLD_MILLISECONDS = 150;

let bare = null; // the picture of the puzzle alone
let views = [];
let toolPicture = null;
let wanted = null; // the label of the view that the designer chose last
let marking = false; // whether the pen makes marks
let held = null; // a timer, while an outdated picture stays
let painted = null;

/** The view to show. One that is `urgent` shows even to someone who is making marks. */
function chosenView() {
  const view = views.find(({ label }) => label === wanted);
  if (view || wanted === PUZZLE) return view;
  return views.find((each) => each.first && (each.urgent || !marking));
}

function paint() {
  clearTimeout(held);
  held = null;
  const view = toolPicture ?? chosenView();
  const labels = [PUZZLE, ...views.map(({ label }) => label)];
  const absent = () => !views.length && make("label", { className: "absent" }, "Answer");
  redraw(byId("views"), labels, () => [
    ...labels.map((label) => radio("view", label, false, () => choose(label))),
    absent(),
  ]);
  const shown = toolPicture ? "Tool" : (view?.label ?? PUZZLE);
  const inputs = byId("views").querySelectorAll("input");
  inputs.forEach((input, index) => (input.checked = labels[index] === shown));
  const svg = view?.svg ?? bare;
  byId("board").dataset.view = shown;
  byId("board").classList.toggle("calm", Boolean(view?.calm));
  if (svg === painted) return;
  painted = svg;
  byId("picture").replaceChildren(svg ? pictureOf(svg) : "");
}

export function pictureOf(svg) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  picture.querySelector("title")?.remove(); // it would pop up wherever the mouse rests
  return picture;
}

function choose(label) {
  [wanted, toolPicture] = [label, null];
  paint();
}

/** Drops all but the bare puzzle. The old picture stays for a blink, so that a quick verdict does not flicker. */
export function forgetViews() {
  [views, toolPicture] = [[], null];
  held ??= setTimeout(paint, HOLD_MILLISECONDS);
}

export function showBare(svg, atOnce) {
  bare = svg;
  if (atOnce || held === null) paint();
}

/** Offers views `{label, svg, scene}`, of which the one marked `first` shows unless another was chosen. */
export function offerViews(offered) {
  views = offered;
  paint();
}

/** The highlights of a `calm` picture are not faults, and get another colour. */
export function showToolPicture(picture) {
  toolPicture = picture;
  if (held === null || picture) paint();
}

/** Marks cannot be seen under an answer, so a pen for marks brings the bare puzzle. */
export function setMarking(value) {
  if (marking === value) return;
  [marking, wanted] = [value, null];
  paint();
}

export const shownOverlay = () => (toolPicture ?? chosenView())?.scene ?? {};
