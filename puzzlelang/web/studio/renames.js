// Carries renames on the shelf into the states of the work, so that an undo never leads to a name that has gone.
// The server's `renames` have `files`, `titles` and `versions`, each by a file's old name.

import { ask } from "./requests.js";
import { stemOf } from "./work.js";

const distinct = (states, part) => [...new Set(states.map((state) => state[part]).filter(Boolean))];

/** A map from the rules of these states to what they become, if that differs. */
async function renamedRules(states, files, title) {
  const stems = Object.keys(files)
    .filter((file) => file.endsWith(".rules"))
    .map(stemOf);
  const mayChange = ({ text, modifiers }) => stems.some((stem) => text.includes(stem) || modifiers.includes(stem));
  const earlier = distinct(states, "rules").filter((rules) => title || mayChange(rules));
  if (!earlier.length) return new Map();
  const { renamed } = await ask("shelf-follow", { earlier, files, title });
  return new Map(earlier.map((rules, index) => [rules, renamed[index]]));
}

/** The same for their sketches. */
function retitledSketches(states, title) {
  const retitled = (sketch) => ({ ...sketch, metadata: { ...sketch.metadata, title } });
  return new Map(title ? distinct(states, "sketch").map((sketch) => [sketch, retitled(sketch)]) : []);
}

function renamedFile({ file, version }, { files, versions }) {
  const [before, after] = versions[file] ?? [];
  return { file: files[file] ?? file, version: version === before ? after : version };
}

function withParts(state, { rules, sketches }) {
  const parts = { rules: rules.get(state.rules) ?? state.rules, sketch: sketches.get(state.sketch) ?? state.sketch };
  return parts.rules === state.rules && parts.sketch === state.sketch ? state : { ...state, ...parts };
}

/** Points the homes of these states at the renamed files. Returns a function that gives a state the new names. */
export async function applyRenames(states, renames) {
  const replacements = new Map(); // by home
  for (const [home, own] of Map.groupBy(states, (state) => state.home)) {
    const rules = await renamedRules([home.saved, ...own], renames.files, renames.titles[home.spec?.file]);
    const sketches = retitledSketches([home.saved, ...own], renames.titles[home.puzzle?.file]);
    replacements.set(home, { rules, sketches });
  }
  for (const [home, parts] of replacements) {
    home.saved = withParts(home.saved, parts);
    home.spec &&= renamedFile(home.spec, renames);
    home.puzzle &&= renamedFile(home.puzzle, renames);
  }
  return (state) => (replacements.has(state.home) ? withParts(state, replacements.get(state.home)) : state);
}
