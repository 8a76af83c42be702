// What a key does to the token at the cursor.

import { alignment, least } from "./geometry.js";

export const ARROWS = {
  "^": { sign: "↑", direction: [0, -1] },
  ">": { sign: "→", direction: [1, 0] },
  v: { sign: "↓", direction: [0, 1] },
  "<": { sign: "←", direction: [-1, 0] },
  "(ne)": { sign: "↗", triangle: "◥", direction: [1, -1] },
  "(se)": { sign: "↘", triangle: "◢", direction: [1, 1] },
  "(sw)": { sign: "↙", triangle: "◣", direction: [-1, 1] },
  "(nw)": { sign: "↖", triangle: "◤", direction: [-1, -1] },
};

const EMPTY_COMPASS = "x";

/** What a symbol's key shows: the picture of an arrow or a triangle, or else the symbol's name. */
export function keyLabel(token, name) {
  if (name.startsWith("triangle ")) return ARROWS[token]?.triangle ?? name;
  return name.startsWith("arrow ") ? (ARROWS[token]?.sign ?? name) : name;
}

/** Whether a grid's tokens are typed, rather than chosen by clicking. */
export const isTyped = (grid) => Boolean(grid.digits || grid.numerals || grid.letters);

/** The grid's arrow that points about this way, or an empty token. */
export function arrowToward(grid, direction) {
  const { item, score } = least(grid.arrows, (arrow) => -alignment(ARROWS[arrow].direction, direction));
  return score < -0.85 ? item : "";
}

/** The token with a candidate added or taken away. A single candidate has a `|` before it, to tell it from a value. */
export function withCandidate(token, candidate) {
  const before = token.includes("|") ? token.split("|").filter(Boolean) : [];
  const after = before.includes(candidate) ? before.filter((each) => each !== candidate) : [...before, candidate];
  return (after.length === 1 ? "|" : "") + after.sort().join("|");
}

/** Several arrows at one place: the key's is added or taken away. */
function bunchAfter(grid, token, key) {
  return grid.arrows.filter((arrow) => token.includes(arrow) !== (arrow === key)).join("");
}

/** A number for each direction, as in `2^0<`. Digits gather at the end until an arrow says where they belong. */
function compassAfter(grid, token, key) {
  const pending = token.match(/[\d?A-Z]*$/)[0];
  const pairs = [...token.matchAll(/([\d?A-Z]+)([\^>v<]|\(..\))/g)];
  const numbers = new Map(pairs.map(([, number, arrow]) => [arrow, number]));
  const written = () => grid.arrows.map((arrow) => (numbers.get(arrow) ? numbers.get(arrow) + arrow : "")).join("");
  if (grid.arrows.includes(key)) {
    numbers.set(key, pending);
    return written() || EMPTY_COMPASS;
  }
  if (/^\d$/.test(key) || (key === "?" && grid.signs.includes(key))) return written() + pending + key;
  return key === EMPTY_COMPASS ? key : null;
}

/**
 * The token after that key, or null if the grid has no use for the key.
 * A digit lengthens the number only if it `isQuick`: typed just after the key before.
 */
export function typed(grid, token, key, isQuick) {
  if (grid.pointing === "bunch" && grid.arrows.includes(key)) return bunchAfter(grid, token, key);
  const compass = grid.pointing === "compass" && compassAfter(grid, token, key);
  if (compass) return compass;

  // A symbol replaces the token, or follows a tagged number or a candidate's `|`.
  const symbols = [...grid.symbols, ...grid.cycle].map(([symbol]) => symbol);
  const anyCase = (symbol) => !grid.letters && symbol.toLowerCase() === key.toLowerCase();
  const symbol = symbols.find((each) => each === key) ?? symbols.find(anyCase);
  const number = grid.tagged && token.match(/^(\d+|\?)/)?.[0];
  if (symbol && number) return token === number + symbol ? number : number + symbol;
  if (symbol) return token.endsWith("|") ? token + symbol : symbol;

  // Any other token is a body of numbers or letters, and perhaps an ending: an arrow or a tag.
  const ending = [...grid.arrows, ...(number ? symbols : [])].find((each) => token.endsWith(each)) ?? "";
  const isReplaced = (symbols.includes(token) || token === ".") && key !== "|";
  const body = isReplaced ? "" : token.slice(0, token.length - ending.length);
  if (grid.arrows.includes(key)) return body + key;

  const isDigit = grid.digits && /^\d$/.test(key);
  const isLetter = grid.letters && /^[a-z]$/i.test(key);
  const isNumeral = [...grid.numerals].includes(key.toUpperCase());
  const isSign = [...grid.signs].includes(key);
  if (!isDigit && !isLetter && !isNumeral && !isSign) return key === "." ? "" : null;
  const isOpen = /[,|-]$/.test(body);
  if (key === "," || key === "|") return body && !isOpen ? body + key + ending : token;
  if (key === "." && !isOpen) return key;
  const isTooLarge = grid.range && Number(body.match(/\d*$/)[0] + key) > grid.range[1];
  const lengthens = isNumeral ? grid.numerals.includes(body.at(-1)) : isDigit && !isTooLarge && /[1-9]\d*$/.test(body);
  const goesOn = isOpen || (isQuick && lengthens);
  return (goesOn ? body : "") + key.toUpperCase() + ending;
}
