// Finds a hint on the solving path, if the setter has put that in the page.

import { tokensOf } from "../board/store.js";

const valuesIn = (token) => token.split("|").filter(Boolean);

/** A step's marks as `{grid, place, token}`, with what the solver has there as `own`. */
function marksOfStep(step, puzzle, sketch) {
  return Object.entries(step.tokens)
    .filter(([grid]) => Object.hasOwn(puzzle.locked, grid))
    .flatMap(([grid, tokens]) =>
      Object.entries(tokens).map(([place, token]) => {
        return { grid, place: Number(place), token, own: tokensOf(sketch, grid)[place] ?? "" };
      }),
    )
    .filter(({ grid, place }) => !puzzle.locked[grid].includes(place));
}

/** The first wrong mark as `{wrong}`, or else the first step that is not yet made with its `missing` marks, or null. */
export function nextHint(puzzle, sketch) {
  const steps = puzzle.hints.map((step) => ({ ...step, marks: marksOfStep(step, puzzle, sketch) }));
  const allowed = ({ token, own }) => valuesIn(own).map((value) => valuesIn(token).includes(value));
  const wrong = steps.flatMap(({ marks }) => marks).find((mark) => mark.own && !allowed(mark).includes(true));
  if (wrong) return { wrong: wrong.place };
  const isLoneCandidate = ({ token, own }) => own.includes("|") && !token.includes("|");
  const isMissing = (mark) => !mark.own || allowed(mark).includes(false) || isLoneCandidate(mark);
  const step = steps.find(({ marks }) => marks.some(isMissing));
  return step ? { ...step, missing: step.marks.filter(isMissing) } : null;
}
