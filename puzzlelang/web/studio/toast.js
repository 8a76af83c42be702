// A passing message at the foot of the page.

import { button, byId, make } from "../board/dom.js";

const SHOWN_MILLISECONDS = 8000;

let timer = null;

export const dismissToast = () => byId("toast").replaceChildren();

/** One that `stays` must be dismissed. */
export function toast(content, { stays = false } = {}) {
  const close = button("×", dismissToast, { "aria-label": "Dismiss" });
  byId("toast").replaceChildren(make("div", {}, make("span", {}, content), close));
  clearTimeout(timer);
  if (!stays) timer = setTimeout(dismissToast, SHOWN_MILLISECONDS);
}
