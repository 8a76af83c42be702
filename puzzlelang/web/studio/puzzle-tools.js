// The tools for the open puzzle.

import { button, byId, make } from "../board/dom.js";
import { withGrids, withTokens } from "../board/store.js";
import { RequestQueue } from "./requests.js";
import { figuresOf, withFigures } from "./sketch.js";
import { tagRules } from "./switches.js";
import { openPanel, run, show, showFailure, whileShown } from "./tool-panel.js";
import { showToolPicture } from "./views.js";
import { counted, paragraph, reasonList } from "./wording.js";
import { change, create, withWork, work } from "./work.js";

const NO_ANSWER = "The puzzle has no answer; mend the clash first";

const drawing = new RequestQueue();

function presentMistakes({ mistakes: { where, count, each }, rules, picture }) {
  const wrong = count === 1 ? "This mark is wrong" : "These marks are wrong";
  const verdict = each ? wrong : "These marks cannot all be right";
  show(
    paragraph(`✕ ${verdict}: ${where}`),
    rules.length && make("div", {}, paragraph("The rules that show it:"), reasonList(rules)),
  );
  tagRules("broken", rules);
  showToolPicture(picture);
}

function presentSteps({ status, marks, steps, difficulty }) {
  if (!steps.length) {
    const why = { none: NO_ANSWER, unique: "The marks already decide everything", multiple: "Nothing more is forced" };
    return show(paragraph(why[status] ?? "No step was found yet"));
  }
  const [isShown, words] = [whileShown(), make("div", { className: "step" })];
  const slider = make("input", { type: "range", min: 1, max: steps.length, value: 1, "aria-label": "Step" });
  const decidedSoFar = (sketch) =>
    steps.slice(0, slider.valueAsNumber).reduce((made, { decided }) => withGrids(made, decided), sketch);
  const goTo = async (number) => {
    slider.value = number;
    const { sentence, chain, reasons, highlights, accents } = steps[slider.valueAsNumber - 1];
    const count = make("p", { className: "legend" }, `Step ${slider.value} of ${steps.length}`);
    const links = chain.map((link) => make("li", {}, link));
    words.replaceChildren(paragraph(sentence), make("ol", {}, links), reasonList(reasons));
    if (steps.length > 1) words.prepend(count);
    tagRules("used", reasons);
    const scene = { marks: decidedSoFar({ tokens: marks }).tokens, highlights, accents };
    const picture = await drawing.ask("picture", withWork({ scene })).catch(showFailure);
    if (picture && isShown()) showToolPicture({ ...picture, scene, calm: true });
  };
  const stepper = (label, name, by) => button(label, () => goTo(slider.valueAsNumber + by), { "aria-label": name });
  slider.oninput = () => goTo(slider.value);
  show(
    steps.length > 1 &&
      make("div", { className: "row" }, stepper("‹", "Step back", -1), slider, stepper("›", "Next step", 1)),
    words,
    paragraph("Solid frames are decided, and dashed ones are the reasons", "legend"),
    difficulty && paragraph(`Difficulty: ${difficulty}`),
    button("Keep these marks", () => change({ sketch: decidedSoFar(work.now.sketch) })),
  );
  goTo(1);
}

function applyChoice({ grid, place, cells, token }) {
  const { sketch } = work.now;
  const others = () => figuresOf(sketch, grid).filter((figure) => !cells.every((cell) => figure.cells.includes(cell)));
  change({ sketch: cells ? withFigures(sketch, grid, others()) : withTokens(sketch, grid, [[place, token]]) });
}

function auditSummary(verdict, choices) {
  if (verdict === "multiple") {
    const hopeless = "There are several answers, and no single clue would leave one";
    return choices ? "Any one of these would make it unique:" : hopeless;
  }
  return choices ? `${counted(choices, "spare clue")}. Any one can go; choose it to remove it:` : "No clue is spare";
}

function presentAudit({ verdict, partial, choices, rules, picture }) {
  if (verdict === "none") return show(paragraph(NO_ANSWER));
  if (partial && !choices.length) return show(paragraph("Nothing was found yet"));
  const buttons = choices.map((each) => button(each.label, () => applyChoice(each)));
  const spareRules = [paragraph("It is unique without any one of these:"), reasonList(rules)];
  show(
    paragraph(auditSummary(verdict, choices.length)),
    choices.length && make("div", { className: "choices" }, buttons),
    rules.length && make("div", { className: "step" }, spareRules),
  );
  tagRules("spare", rules);
  showToolPicture({ ...picture, calm: true });
}

function presentCheck({ status, completable, rules, picture }) {
  if (status === "valid") return show(paragraph("✓ Your answer is right"));
  if (completable) return show(paragraph("No mistake so far, but it is not finished"));
  show(paragraph("✕ Your answer breaks:"), reasonList(rules));
  tagRules("broken", rules);
  showToolPicture(picture);
}

/** A puzzle that completes the board takes its place. Any other is a new one on the shelf. */
function presentGenerated({ sketch, summary, partial }, keep) {
  if (keep) change({ sketch });
  else create(withWork({ sketch }), work.now.home.spec);
  openPanel("Generate", partial);
  show(paragraph(summary));
}

function setUpGenerator({ symmetries, difficulties }) {
  const dialog = byId("generate-dialog");
  byId("symmetry").replaceChildren(...symmetries.map((name) => new Option(name.replace("-", " "), name)));
  byId("difficulty").append(...difficulties.map((label) => new Option(label)));
  byId("generate").addEventListener("click", () => {
    byId("seed").value = Math.floor(Math.random() * 10000);
    dialog.showModal();
  });
  dialog.addEventListener("submit", () => {
    const [symmetry, difficulty, pattern] = ["symmetry", "difficulty", "pattern"].map((id) => byId(id).value);
    const [seed, keep] = [byId("seed").valueAsNumber, byId("keep-clues").checked];
    const present = (reply) => presentGenerated(reply, keep);
    run("generate", "Generate", present, { seed, symmetry, difficulty, pattern, keep });
  });
}

export function setUpPuzzleTools(studio) {
  const presenters = { audit: presentAudit, hint: presentSteps, path: presentSteps, check: presentCheck };
  for (const [action, present] of Object.entries(presenters)) {
    const presentAny = (reply) => (reply.mistakes ? presentMistakes(reply) : present(reply));
    byId(action).addEventListener("click", () => run(action, byId(action).textContent, presentAny));
  }
  setUpGenerator(studio);
}
