// The tools. A tool's result is about one state of the work, and goes with the next change.

import { button, byId, counted, make, sentences } from "../board/dom.js";
import { withGrids, withTokens } from "../board/store.js";
import { figuresOf, withFigures } from "./edits.js";
import { tagRules } from "./rules.js";
import { Lane, Refusal, Superseded } from "./server.js";
import { showToolPicture } from "./stage.js";
import { reasonList } from "./verdict.js";
import { asked, change, create, onChange, work } from "./work.js";

const TAGS = ["used", "spare", "broken"];
const NO_ANSWER = "The puzzle has no answer; mend the clash first";

const searching = new Lane(0);
const drawing = new Lane(1500);
let session = null;

const paragraph = (text, className = "") => make("p", { className }, sentences(text));
const show = (...content) => byId("result-body").replaceChildren(...content.filter(Boolean));
const names = (rules) => rules.map(({ name }) => name);

export function closeTool() {
  if (!session) return;
  session = null;
  searching.supersede();
  drawing.supersede();
  if (byId("result").contains(document.activeElement)) byId("board").focus();
  byId("result").hidden = true;
  for (const tag of TAGS) tagRules(tag, []);
  showToolPicture(null);
}

function complain(error) {
  if (error instanceof Superseded) return;
  show(make("p", { className: "problem" }, sentences(error.message, error.hint)));
  if (!(error instanceof Refusal)) throw error;
}

async function run(action, title, present, options = {}) {
  closeTool();
  const mine = (session = {});
  byId("result").hidden = false;
  byId("result-title").textContent = title;
  byId("result-close").textContent = "Stop";
  show(paragraph("Working…"));
  try {
    const reply = await searching.ask(action, asked(options));
    if (mine === session) (reply.mistakes ? presentMistakes : present)(reply);
  } catch (error) {
    if (mine === session) complain(error);
  }
  if (mine === session) byId("result-close").textContent = "Close";
}

function presentMistakes({ mistakes: { where, count, each }, rules, picture }) {
  const verdict = !each ? "These marks cannot all be right" : count === 1 ? "This mark is wrong" : "These marks are wrong";
  show(
    paragraph(`✕ ${verdict}: ${where}`),
    rules.length && make("div", {}, paragraph("Your answer breaks:"), reasonList(rules)),
  );
  tagRules("broken", names(rules));
  showToolPicture(picture);
}

function presentSteps({ status, marks, steps, difficulty }) {
  if (!steps.length) {
    const why = { none: NO_ANSWER, unique: "The marks already decide everything", multiple: "Nothing more is forced" };
    return show(paragraph(why[status]));
  }
  const [mine, words] = [session, make("div", { className: "step" })];
  const slider = make("input", { type: "range", min: 1, max: steps.length, value: 1, "aria-label": "Step" });
  const decidedSoFar = (sketch) =>
    steps.slice(0, slider.valueAsNumber).reduce((made, { decided }) => withGrids(made, decided), sketch);
  const goTo = async (number) => {
    slider.value = number;
    const { where, reasons, highlights, accents } = steps[slider.valueAsNumber - 1];
    const heading = steps.length > 1 ? `Step ${slider.value} of ${steps.length} decides` : "This decides";
    words.replaceChildren(
      make("p", {}, `${heading} ${where}${reasons.length ? ", because:" : "."}`),
      reasonList(reasons),
    );
    tagRules("used", names(reasons));
    const scene = { marks: decidedSoFar({ tokens: marks }).tokens, highlights, accents };
    const picture = await drawing.ask("picture", asked({ scene })).catch(complain);
    if (picture && mine === session) showToolPicture({ ...picture, scene, calm: true });
  };
  const stepper = (label, name, by) => button(label, () => goTo(slider.valueAsNumber + by), { "aria-label": name });
  slider.oninput = () => goTo(slider.value);
  show(
    steps.length > 1 &&
      make("div", { className: "row" }, stepper("‹", "Step back", -1), slider, stepper("›", "Next step", 1)),
    words,
    paragraph("Solid frames are decided, and dashed ones are the reasons", "legend"),
    difficulty && steps.length > 1 && paragraph(`Difficulty: ${difficulty}`),
    button("Keep these marks", () => change({ sketch: decidedSoFar(work.now.sketch) })),
  );
  goTo(1);
}

function applyChoice({ grid, place, cells, token }) {
  const { sketch } = work.now;
  const others = () => figuresOf(sketch, grid).filter((figure) => !cells.every((cell) => figure.cells.includes(cell)));
  change({ sketch: cells ? withFigures(sketch, grid, others()) : withTokens(sketch, grid, [[place, token]]) });
}

function presentAudit({ status, choices, rules, picture }) {
  if (status === "none") return show(paragraph(NO_ANSWER));
  const summaries = {
    unique: ["No clue is spare", `${counted(choices.length, "spare clue")}. Any one can go; choose it to remove it:`],
    multiple: [
      "There are several answers, and no single clue would leave one",
      "Any one of these would make it unique:",
    ],
  };
  show(
    paragraph(summaries[status][Math.sign(choices.length)]),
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

function setUpGenerator(symmetries) {
  const dialog = byId("generate-dialog");
  byId("symmetry").replaceChildren(...symmetries.map((name) => new Option(name.replace("-", " "), name)));
  byId("generate").addEventListener("click", () => {
    byId("seed").value = Math.floor(Math.random() * 10000);
    dialog.showModal();
  });
  dialog.addEventListener("submit", () => {
    const options = {
      seed: byId("seed").valueAsNumber,
      symmetry: byId("symmetry").value,
      keep: byId("keep-clues").checked,
    };
    const take = ({ sketch }) => (options.keep ? change({ sketch }) : create(asked({ sketch }), work.now.home.spec));
    run("generate", "Generate", take, options);
  });
}

export function setUpTools({ symmetries }) {
  const presenters = { audit: presentAudit, hint: presentSteps, path: presentSteps, check: presentCheck };
  for (const [action, present] of Object.entries(presenters)) {
    byId(action).addEventListener("click", () => run(action, byId(action).textContent, present));
  }
  setUpGenerator(symmetries);
  byId("result-close").addEventListener("click", closeTool);
  onChange(closeTool);
}
