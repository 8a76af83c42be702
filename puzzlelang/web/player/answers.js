// Says whether a board is solved. The page holds no answer, only a salted digest of each of its grids.

import { tokensOf } from "../board/store.js";

/** The 64-bit FNV-1a hash of pairs of a place and a token, as the library computes it. */
function digest(salt, pairs) {
  const sorted = [...pairs].sort(([one], [other]) => one - other);
  const text = salt + sorted.map(([place, token]) => ` ${place}=${token}`).join("");
  let state = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    state = BigInt.asUintN(64, (state ^ BigInt(byte)) * 0x100000001b3n);
  }
  return state.toString(16);
}

/** What a solver has written in a grid, but for aids. Candidates count, since they leave a place undecided. */
const writtenIn = (sketch, grid) =>
  Object.entries(tokensOf(sketch, grid.name)).filter(([, token]) => token !== grid.aid);

/** A grid that follows from the others may be left out, but if it is begun it must be right. */
export function isSolved(puzzle, grids, sketch) {
  const isBegun = grids.some((grid) => Object.keys(tokensOf(sketch, grid.name)).length > 0);
  const found = grids
    .filter((grid) => Object.hasOwn(puzzle.locked, grid.name)) // the others are for scribbling
    .filter((grid) => !puzzle.optional.includes(grid.name) || writtenIn(sketch, grid).length > 0)
    .map((grid) => [grid.name, digest(puzzle.salt, writtenIn(sketch, grid))]);
  return isBegun && puzzle.answers.some((answer) => found.every(([name, hash]) => answer[name] === hash));
}
