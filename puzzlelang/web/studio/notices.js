// What the page says beside the verdict.

import { button, byId, make, sentences, toast } from "../board/dom.js";

export const explained = (error) => sentences([error.where, error.message].filter(Boolean).join(": "), error.hint);

/** It goes with the next change of the work. */
export const complain = (error) => toast(explained(error), true);

/** For what happened to a file. It stays until it is dismissed. */
export function notify(...parts) {
  const dismiss = button("×", () => byId("notice").replaceChildren(), { "aria-label": "Dismiss" });
  byId("notice").replaceChildren(make("span", {}, sentences(...parts)), dismiss);
}
