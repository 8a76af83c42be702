// Help at the editor's cursor: completions while a word is typed, and a word's meaning under the mouse.

import { byId, make } from "../board/dom.js";
import { RequestQueue } from "./requests.js";
import { prose } from "./wording.js";
import { changeRules, onChange, work } from "./work.js";

const PAUSE_MILLISECONDS = 250;
const requests = new RequestQueue();

let offer = null; // `{words, begun, chosen}`
let timer = null;

/** The server's reply, or null if the text has changed since. Help that fails is not worth a message. */
async function askAt(action, offset) {
  const { rules } = work.now;
  const reply = await requests.ask(action, { rules, offset }).catch(() => null);
  return rules === work.now.rules ? reply : null;
}

/** Each word of the coloured copy of the text, with its offset and its box on the screen. */
function* wordsOnScreen() {
  let offset = 0;
  for (const line of byId("coloured").children) {
    for (const { firstChild: node } of line.children) {
      for (const { index, 0: word } of node.data.matchAll(/[\p{L}\p{N}_]+|\S/gu)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        yield { offset: offset + index, box: () => range.getBoundingClientRect() };
      }
      offset += node.length;
    }
    offset += 1;
  }
}

function showBelow(popup, { left, bottom }) {
  popup.hidden = false;
  Object.assign(popup.style, {
    left: `${Math.min(left, innerWidth - popup.offsetWidth - 8)}px`,
    top: `${bottom + 4}px`,
  });
}

function hide() {
  clearTimeout(timer);
  requests.supersede();
  offer = null;
  byId("completions").hidden = byId("meaning").hidden = true;
  byId("source").removeAttribute("aria-activedescendant");
}

const later = (act) => (timer = setTimeout(act, PAUSE_MILLISECONDS));

function accept(word) {
  const source = byId("source");
  source.setRangeText(word.name, source.selectionEnd - offer.begun.length, source.selectionEnd, "end");
  changeRules({ text: source.value });
}

function showOffer() {
  const item = (word, index) => {
    const onmousedown = (event) => {
      event.preventDefault(); // the editor keeps the focus
      accept(word);
    };
    const properties = {
      id: `completion-${index}`,
      role: "option",
      "aria-selected": index === offer.chosen,
      onmousedown,
    };
    return make("li", properties, make("b", {}, word.name), make("span", {}, prose(word.meaning)));
  };
  byId("completions").replaceChildren(...offer.words.map(item));
  byId("source").setAttribute("aria-activedescendant", `completion-${offer.chosen}`);
  byId("completions").children[offer.chosen].scrollIntoView({ block: "nearest" });
}

async function complete() {
  const offset = byId("source").selectionEnd;
  const reply = await askAt("complete", offset);
  const isWhole = reply?.words.some(({ name }) => name === reply.begun); // so that Enter starts a new line
  if (!reply?.words.length || isWhole || offset !== byId("source").selectionEnd) return;
  offer = { ...reply, chosen: 0 };
  showOffer();
  const word = [...wordsOnScreen()].findLast((each) => each.offset < offset);
  showBelow(byId("completions"), word?.box() ?? byId("editor").getBoundingClientRect());
}

async function showMeaning({ clientX: x, clientY: y }) {
  const isUnder = ({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom;
  const under = [...wordsOnScreen()].find(({ box }) => isUnder(box()));
  const { word } = (under && (await askAt("meaning", under.offset))) ?? {};
  if (!word) return;
  byId("meaning").replaceChildren(make("code", {}, word.usage), make("p", {}, prose(word.meaning)));
  showBelow(byId("meaning"), under.box());
}

function onKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.ctrlKey && event.key === " ") complete();
  else if (offer && step) {
    offer.chosen = (offer.chosen + step + offer.words.length) % offer.words.length;
    showOffer();
  } else if (offer && ["Enter", "Tab"].includes(event.key)) accept(offer.words[offer.chosen]);
  else if (offer && event.key === "Escape") hide();
  else return hide();
  event.preventDefault();
  event.stopPropagation();
}

export function setUpPopups() {
  const source = byId("source");
  onChange(hide);
  source.addEventListener("keydown", onKey);
  source.addEventListener("input", ({ data }) => data?.length === 1 && /[\p{L}_-]/u.test(data) && later(complete));
  source.addEventListener("mousemove", (event) => {
    if (offer) return;
    hide();
    later(() => showMeaning(event));
  });
  source.addEventListener("mouseleave", () => offer || hide());
  for (const type of ["blur", "mousedown"]) source.addEventListener(type, hide);
}
