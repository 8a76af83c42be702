// The spec's editor: a transparent text area over a copy that is coloured from the server's lexer.

import { button, byId, make } from "../board/dom.js";
import { sentences } from "./wording.js";
import { changeRules, onChange, work } from "./work.js";

const PAUSE_MILLISECONDS = 1000; // after which typing is undone apart from what came before

let text = "";
let kinds = []; // of each UTF-16 unit of the text
let errors = [];
let burst = { time: 0 };

function lineElement(line, start, number) {
  const here = errors.filter((error) => error.line === number);
  const covers = (error, index) => {
    const from = Math.min(error.start, line.length - 1);
    return from <= index && index < from + Math.max(error.length, 1);
  };
  const classAt = (index) => `${kinds[start + index] ?? ""}${here.some((each) => covers(each, index)) ? " wrong" : ""}`;
  const element = make("div", { className: here.length ? "has-error" : "" });
  for (let first = 0, index = 1; index <= line.length; index += 1) {
    if (index === line.length || classAt(index) !== classAt(first)) {
      element.append(make("span", { className: classAt(first) }, line.slice(first, index)));
      first = index;
    }
  }
  return element;
}

function colour() {
  const lines = document.createDocumentFragment();
  let start = 0;
  text.split("\n").forEach((line, index) => {
    lines.append(lineElement(line, start, index + 1));
    start += line.length + 1;
  });
  byId("coloured").replaceChildren(lines);
}

/** Until the lexer replies, the unchanged ends keep their colours, and new text takes that of the text before it. */
function showText(fresh) {
  const shorter = Math.min(text.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && text[head] === fresh[head]) head += 1;
  while (tail < shorter - head && text.at(-1 - tail) === fresh.at(-1 - tail)) tail += 1;
  const added = Array(fresh.length - head - tail).fill(kinds[head - 1] ?? "");
  kinds = kinds.slice(0, head).concat(added, kinds.slice(text.length - tail));
  [text, errors] = [fresh, []];
  if (byId("source").value !== fresh) {
    byId("source").value = fresh;
    byId("source").setSelectionRange(fresh.length - tail, fresh.length - tail);
  }
  colour();
}

function goToError({ line, start, length }) {
  const before = text.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  byId("source").focus();
  byId("source").setSelectionRange(before + start, before + start + length);
  byId("coloured").children[line - 1]?.scrollIntoView({ block: "nearest" });
}

/** Shows the server's review of the text that is in the editor. */
export function showReview(review) {
  if (review.pieces) kinds = review.pieces.flatMap(([kind, piece]) => Array(piece.length).fill(kind));
  kinds = kinds.concat(Array(text.length).fill("")).slice(0, text.length);
  errors = review.errors ?? (review.error ? [review.error] : []);
  colour();
  byId("source").setAttribute("aria-invalid", errors.length > 0);
  const item = (error) => {
    const place = error.line ? button(`Line ${error.line}`, () => goToError(error)) : make("b", {}, error.where);
    return make("p", {}, place, make("span", {}, sentences(error.message, error.hint)));
  };
  byId("rule-error").replaceChildren(...errors.map(item));
}

export function insert(snippet) {
  const source = byId("source");
  source.focus();
  source.setRangeText(snippet, source.selectionStart, source.selectionEnd, "end");
  changeRules({ text: source.value });
}

export function setUpEditor() {
  const source = byId("source");
  source.addEventListener("input", ({ timeStamp }) => {
    if (timeStamp - burst.time > PAUSE_MILLISECONDS) burst = {};
    burst.time = timeStamp;
    changeRules({ text: source.value }, burst);
  });
  onChange(() => work.now.rules.text !== text && showText(work.now.rules.text));
}
