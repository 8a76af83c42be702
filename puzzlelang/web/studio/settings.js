// The fields of a puzzle that are not on its board: its size, its parameters, its title and its author.

import { button, byId, make, prose, redraw } from "../board/dom.js";
import { tokensOf, withTokens } from "../board/store.js";
import { withoutGrids } from "./edits.js";
import { PARAMETER, resized } from "./lattice.js";
import { change, onChange, work } from "./work.js";

const SIDES = ["rows", "columns"];
const CREDITS = ["title", "author"];

function parameterField({ name, help, default: usual }) {
  const input = make("input", { name, placeholder: usual ?? "", title: help.replaceAll("`", ""), autocomplete: "off" });
  input.oninput = () => change({ sketch: withTokens(work.now.sketch, name, [[PARAMETER, input.value]]) }, input);
  return make("label", { className: "row" }, make("span", { className: "caption" }, name.replaceAll("_", " ")), input);
}

function fill({ sketch }) {
  const put = (input, value) => input.value !== value && (input.value = value);
  for (const side of SIDES) put(byId(side), String(sketch[side]));
  for (const key of CREDITS) put(byId(key), sketch.metadata[key] ?? "");
  for (const input of byId("parameters").querySelectorAll("input")) {
    put(input, tokensOf(sketch, input.name)[PARAMETER] ?? "");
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

export function setUpSettings(limits) {
  for (const side of SIDES) {
    byId(side).max = limits.side;
    byId(side).addEventListener("change", () => {
      const size = SIDES.map((each) => Math.min(Math.max(Math.round(byId(each).value), 0), limits.side));
      if (size.every(Boolean)) change({ sketch: resized(work.now.sketch, ...size) });
      else fill(work.now);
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
