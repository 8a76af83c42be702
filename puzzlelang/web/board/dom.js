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

/** An element of an SVG picture. */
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

const drawn = new WeakMap();

/** Rebuilds an element's children only if `key` has changed, so that the focus stays where it is. */
export function redraw(element, key, build) {
  const text = JSON.stringify(key);
  if (drawn.get(element) !== text) element.replaceChildren(...build().filter(Boolean));
  drawn.set(element, text);
}
