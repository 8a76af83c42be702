// Builds elements. Text only ever goes in as text nodes.

export const byId = (id) => document.getElementById(id);

/** An element with these properties; a name with a hyphen, or `role`, is an attribute. */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const button = (label, onclick, properties = {}) =>
  make("button", { type: "button", onclick, ...properties }, label);

export const radio = (name, label, checked, onchange) =>
  make("label", {}, make("input", { type: "radio", name, checked, onchange }), label);

/** A message, with what stands in backticks set as code. */
export const prose = (text) => text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));

const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The parts of a message, such as an error's cause and its hint, as sentences. */
export function sentences(...parts) {
  const closed = (text) => (/[.?!:…]$/.test(text) ? text : `${text}.`);
  const opened = (text) => (/^r\d/.test(text) ? text : capital(text));
  return prose(parts.filter(Boolean).map(closed).map(opened).join(" "));
}

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const drawn = new WeakMap();

/** Rebuilds an element's children only if `key` has changed, so that the focus stays where it is. */
export function redraw(element, key, build) {
  const text = JSON.stringify(key);
  if (drawn.get(element) !== text) element.replaceChildren(...build().filter(Boolean));
  drawn.set(element, text);
}

let toastTimer;

/** A passing message. One that `stays` must be dismissed. */
export function toast(content, stays = false) {
  const dismiss = () => byId("toast").replaceChildren();
  const close = button("×", dismiss, { "aria-label": "Dismiss" });
  byId("toast").replaceChildren(make("div", {}, make("span", {}, content), close));
  clearTimeout(toastTimer);
  if (!stays) toastTimer = setTimeout(dismiss, 8000);
}
