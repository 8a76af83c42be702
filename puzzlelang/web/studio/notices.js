// What the page says beside the verdict.

import { button, byId, make } from "../board/dom.js";
import { toast } from "./toast.js";
import { explained, sentences } from "./wording.js";
import { onChange } from "./work.js";

let isPassing = false;

/** It goes with the next change of the work. */
export const complain = (error) => toast(explained(error), { stays: true });

/** For what happened to a file. It stays until it is dismissed. */
export function notify(...parts) {
  isPassing = false;
  const dismiss = button("×", () => byId("notice").replaceChildren(), { "aria-label": "Dismiss" });
  byId("notice").replaceChildren(make("span", {}, sentences(...parts)), dismiss);
}

/** For what is only true of the work as it is now. It goes with the next change. */
export function notifyForNow(...parts) {
  notify(...parts);
  isPassing = true;
}

onChange(() => isPassing && byId("notice").replaceChildren());
