// The server's messages, as sentences on the page.

import { make } from "../board/dom.js";

/** A message, with what stands in backticks set as code. */
export const prose = (text) => text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));

const withFullStop = (text) => (/[.?!:…]$/.test(text) ? text : `${text}.`);

/** The name of a cell, such as r1c2, gets none. */
const withCapital = (text) => (/^r\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));

/** The parts of a message, such as an error's cause and its hint, as sentences. */
export const sentences = (...parts) => prose(parts.filter(Boolean).map(withFullStop).map(withCapital).join(" "));

export const paragraph = (text, className = "") => make("p", { className }, sentences(text));

export const explained = (error) => sentences([error.where, error.message].filter(Boolean).join(": "), error.hint);

export const problemParagraph = (error) => make("p", { className: "problem" }, sentences(error.message, error.hint));

/** Rules' sentences, each over the places that it speaks of. */
export function reasonList(reasons) {
  const item = ({ sentence, where }) => make("li", {}, sentences(sentence), where && make("small", {}, where));
  return make("ul", { className: "reasons" }, reasons.map(item));
}

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
