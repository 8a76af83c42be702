// Draws a solver's marks between the layers of the puzzle's picture.

import { shape } from "../board/dom.js";
import { ARROWS } from "../board/keys.js";
import { tokensOf } from "../board/store.js";

/** Shapes from the library, in which all text is escaped. */
function parsedShapes(markup) {
  const group = shape("g", {});
  group.innerHTML = markup;
  return group;
}

const textAt = (x, y, size, words) => shape("text", { class: "written", x, y, "font-size": size }, words);

/** Digits keep their places of a keypad. Any other candidates are listed. */
function candidatesOf(token) {
  const candidates = token.split("|").filter(Boolean);
  const areDigits = candidates.every((each) => /^[1-9]$/.test(each));
  return candidates.slice(0, 9).map((each, index) => {
    const slot = areDigits ? each - 1 : index;
    return textAt(11 * ((slot % 3) - 1), 11 * (Math.floor(slot / 3) - 1), 11, each);
  });
}

/** What a token adds to the fills, the lines, the symbols and the text, around the origin. */
function shapesOf(grid, place, token) {
  const looks = grid.looks.find(({ places }) => places.includes(place))?.tokens ?? {};
  const isLine = grid.links && !token.includes(".");
  const known = [token, isLine && token.split("|")[0]].find((each) => Object.hasOwn(looks, each));
  if (known) return looks[known].map((markup) => (markup ? [parsedShapes(markup)] : []));
  if (grid.links) return [];
  const words = grid.arrows.reduce((written, arrow) => written.replace(arrow, ARROWS[arrow].sign), token);
  const text = token.includes("|") ? candidatesOf(token) : [textAt(0, 0, Math.min(23, 56 / words.length), words)];
  return [[], [], [], text];
}

/** Fills an `<svg>` with the puzzle. Returns a function that draws a sketch's marks in it. */
export function drawPuzzle(picture, puzzle, geometry, grids) {
  const [ground, ruling, clues] = puzzle.layers.map(parsedShapes);
  const marks = Array.from({ length: 4 }, () => shape("g", { class: "marks" }));
  const [fills, lines, symbols, text] = marks;
  picture.replaceChildren(ground, fills, ruling, lines, symbols, clues, text);
  const covered = new Set(puzzle.covered);

  // A symbol that a clue would hide moves to the corner, over it.
  const draw = (grid, place, token, [x, y]) =>
    shapesOf(grid, place, token).forEach((shapes, index) => {
      const isHidden = marks[index] === symbols && covered.has(place);
      const aside = isHidden ? ` translate(12 -12) scale(${token === grid.aid ? 1 : 0.45})` : "";
      const group = shapes.length && shape("g", { transform: `translate(${x} ${y})${aside}` }, ...shapes);
      if (group) (isHidden ? text : marks[index]).append(group);
    });

  return (sketch) => {
    for (const layer of marks) layer.replaceChildren();
    for (const grid of grids) {
      for (const [place, token] of Object.entries(tokensOf(sketch, grid.name))) {
        for (const point of geometry.places[place]?.at ?? []) draw(grid, Number(place), token, point);
      }
    }
  };
}
