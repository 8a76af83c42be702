// The tools for the open puzzle.

import { button, byId, counted, make } from "../board/dom.js";
import { withGrids, withTokens } from "../board/store.js";
import { figuresOf, withFigures } from "./edits.js";
import { RequestQueue } from "./requests.js";
import { tagRules } from "./switches.js";
import { openPanel, paragraph, run, show, showFailure, whileShown } from "./tool-panel.js";
import { reasonList } from "./verdict.js";
import { showToolPicture } from "./views.js";
import { withWork, change, create, work } from "./work.js";

const NO_ANSWER = "The puzzle has no answer; mend the clash first";

const drawing = new RequestQueue(1500);

const names = (rules) => rules.map(({ name }) => name);

function presentMistakes({ mistakes: { where, count, each }, rules, picture }) {
  const wrong = count === 1 ? "This mark is wrong" : "These marks are wrong";
  const verdict = each ? wrong : "These marks cannot all be right";
  show(
    paragraph(`✕ ${verdict}: ${where}`),
    rules.length && make("div", {}, paragraph("The rules that show it:"), reasonList(rules)),
  );
  tagRules("broken", names(rules));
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
    tagRules("used", names(reasons));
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

function presentAudit({ verdict, partial, choices, rules, picture }) {
  if (verdict === "none") return show(paragraph(NO_ANSWER));
  if (partial && !choices.length) return show(paragraph("Nothing was found yet"));
  const summaries = {
    unique: ["No clue is spare", `${counted(choices.length, "spare clue")}. Any one can go; choose it to remove it:`],
    multiple: [
      "There are several answers, and no single clue would leave one",
      "Any one of these would make it unique:",
    ],
  };
  show(
    paragraph(summaries[verdict][Math.sign(choices.length)]),
    choices.length &&
      make(
        "div",
        { className: "choices" },
        choices.map((each) => button(each.label, () => applyChoice(each))),
      ),
    rules.length &&
      make("div", { className: "step" }, paragraph("It is unique without any one of these:"), reasonList(rules)),
  );
  tagRules("spare", names(rules));
  showToolPicture({ ...picture, calm: true });
}

function presentCheck({ status, completable, rules, picture }) {
  if (status === "valid") return show(paragraph("✓ Your answer is right"));
  if (completable) return show(paragraph("No mistake so far, but it is not finished"));
  show(paragraph("✕ Your answer breaks:"), reasonList(rules));
  tagRules("broken", names(rules));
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
    const options = {
      seed: byId("seed").valueAsNumber,
      symmetry,
      difficulty,
      pattern,
      keep: byId("keep-clues").checked,
    };
    run("generate", "Generate", (reply) => presentGenerated(reply, options.keep), options);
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
