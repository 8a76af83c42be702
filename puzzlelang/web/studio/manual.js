// The manual, within the page. Its HTML is made from the pages that are installed with puzzlelang.

import { byId, radio } from "../board/dom.js";
import { complain } from "./notices.js";
import { ask } from "./requests.js";

let shown = "tutorial";

/** A link to another of these pages stays in the dialog. Any other is left as its text. */
function mendLink(link, pages) {
  const [, page, anchor = ""] = link.getAttribute("href").match(/^(?:(\w+)\.md)?(#.*)?$/) ?? [];
  if (!(page ? pages.includes(page) : anchor)) return link.replaceWith(...link.childNodes);
  link.onclick = (event) => {
    event.preventDefault();
    showManual((page ?? shown) + anchor);
  };
}

/** `place` is a page's name, perhaps with `#` and a heading. */
export async function showManual(place) {
  const [page, anchor] = place.split("#");
  const { html, pages } = (await ask("manual", { page }).catch(complain)) ?? {};
  if (!html) return;
  const [article, { body }] = [byId("manual-page"), new DOMParser().parseFromString(html, "text/html")];
  shown = page;
  for (const link of body.querySelectorAll("a")) mendLink(link, pages);
  article.replaceChildren(...body.childNodes);
  const tabs = pages.map((each) => radio("page", each, each === page, () => showManual(each)));
  byId("manual-pages").replaceChildren(...tabs);
  if (!byId("manual-dialog").open) byId("manual-dialog").showModal();
  article.scrollTop = 0;
  [...article.querySelectorAll("[data-anchor]")].find((each) => each.dataset.anchor === anchor)?.scrollIntoView();
}

export function setUpManual() {
  byId("manual").addEventListener("click", () => showManual(shown));
}
