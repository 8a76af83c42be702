// The fields of a puzzle that are not on its board: its size, its parameters, its title and its author.

import { button, byId, make, redraw } from "../board/dom.js";
import { tokensOf, withTokens } from "../board/store.js";
import { complain } from "./notices.js";
import { ask } from "./requests.js";
import { withoutGrids } from "./sketch.js";
import { prose } from "./wording.js";
import { change, onChange, withWork, work } from "./work.js";

const SIDES = ["rows", "columns"];
const CREDITS = ["title", "author"];

const typing = new Set(); // the sides whose field is ahead of the sketch
let resizing = Promise.resolve();

function parameterField({ name, place, help, default: usual }) {
  const input = make("input", { name, placeholder: usual ?? "", title: help.replaceAll("`", ""), autocomplete: "off" });
  input.dataset.place = place;
  input.oninput = () => change({ sketch: withTokens(work.now.sketch, name, [[place, input.value]]) }, input);
  return make("label", { className: "row" }, make("span", { className: "caption" }, name.replaceAll("_", " ")), input);
}

function fill({ sketch }) {
  const put = (input, value) => input.value !== value && (input.value = value);
  for (const side of SIDES.filter((each) => !typing.has(each))) put(byId(side), String(sketch[side]));
  for (const key of CREDITS) put(byId(key), sketch.metadata[key] ?? "");
  for (const input of byId("parameters").querySelectorAll("input")) {
    put(input, tokensOf(sketch, input.name)[input.dataset.place] ?? "");
    input.size = Math.min(Math.max(input.value.length, 2), 16);
  }
}

/** Shows the server's reply to `board`. */
export function showSettings({ parameters, setAside }) {
  redraw(byId("parameters"), parameters, () => parameters.map(parameterField));
  fill(work.now);
  byId("set-aside").hidden = !setAside.length;
  redraw(byId("set-aside"), setAside, () => [
    ...prose(`These rules have no ${setAside.map((name) => `\`${name}\``).join(" or ")}, so that is set aside. `),
    button("Discard it", () => change({ sketch: withoutGrids(work.now.sketch, setAside) })),
  ]);
}

/** If the puzzle has changed before the reply comes, it asks again. */
async function resize(side, cells) {
  const before = work.now;
  const { sketch } = await ask("resize", withWork({ side, cells }));
  if (work.now === before) change({ sketch });
  else if (work.now.home === before.home) await resize(side, cells);
}

/** Resizes follow one another, and the stage is busy until the last is done. */
async function takeSize(side, longest) {
  const typed = byId(side).value;
  const cells = Math.min(Math.round(typed), longest);
  const mine = resizing.then(() => cells > 0 && resize(side, cells).catch(complain));
  resizing = mine;
  byId("stage").ariaBusy = true;
  await mine;
  if (byId(side).value === typed) typing.delete(side);
  if (resizing === mine) byId("stage").ariaBusy = false;
  fill(work.now);
}

export function setUpSettings(limits) {
  for (const side of SIDES) {
    byId(side).max = limits.side;
    byId(side).addEventListener("input", () => typing.add(side));
    byId(side).addEventListener("change", () => takeSize(side, limits.side));
    byId(side).addEventListener("blur", () => {
      if (byId(side).value === String(work.now.sketch[side])) typing.delete(side);
    });
  }
  for (const key of CREDITS) {
    byId(key).addEventListener("input", () => {
      const { sketch } = work.now;
      change({ sketch: { ...sketch, metadata: { ...sketch.metadata, [key]: byId(key).value } } }, key);
    });
  }
  onChange(fill);
}
