// Draws a solver's marks between the layers of the puzzle's picture.

import { shape } from "../board/dom.js";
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

/** What a token adds to each layer of the picture, around the origin. */
function shapesOf(grid, place, token) {
  const looks = grid.looks.find(({ places }) => places.includes(place))?.tokens ?? {};
  const isLine = grid.links && !token.includes(".");
  const known = [token, isLine && token.split("|")[0]].find((each) => Object.hasOwn(looks, each));
  if (known) return looks[known].map((markup) => (markup ? [parsedShapes(markup)] : []));
  if (grid.links) return [];
  return [[], [], token.includes("|") ? candidatesOf(token) : [textAt(0, 0, Math.min(23, 56 / token.length), token)]];
}

/** Fills an `<svg>` with the puzzle. Returns a function that draws a sketch's marks in it. */
export function drawPuzzle(picture, puzzle, geometry, grids) {
  const marks = puzzle.layers.map(() => shape("g", { class: "marks" }));
  picture.replaceChildren(...puzzle.layers.flatMap((layer, index) => [parsedShapes(layer), marks[index]]));
  const covered = new Set(puzzle.covered);
  return (sketch) => {
    for (const layer of marks) layer.replaceChildren();
    for (const grid of grids) {
      for (const [key, token] of Object.entries(tokensOf(sketch, grid.name))) {
        const place = Number(key);
        // A dot moves aside for a clue.
        const aside = token === grid.aid && covered.has(place) ? 0.3 * geometry.cell : 0;
        for (const [x, y] of geometry.places[place]?.at ?? []) {
          shapesOf(grid, place, token).forEach((shapes, layer) => {
            const transform = `translate(${x + aside} ${y - aside})`;
            if (shapes.length) marks[layer].append(shape("g", { transform }, ...shapes));
          });
        }
      }
    }
  };
}
