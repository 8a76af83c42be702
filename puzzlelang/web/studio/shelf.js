// The shelf's dialog: the designer's genres with their puzzles, and the bin.

import { button, byId, make } from "../board/dom.js";
import { flush, lookAtShelf, rename } from "./autosave.js";
import { download, mendAsText } from "./import-export.js";
import { RequestQueue, Superseded, ask, withProgress } from "./requests.js";
import { blankSketch } from "./sketch.js";
import { explained, sentences } from "./wording.js";
import { create, open, stemOf, work } from "./work.js";

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const isOpen = (file) => [work.now.home.spec?.file, work.now.home.puzzle?.file].includes(file);
const labelOf = ({ title, file }) => title || stemOf(file);

const publishing = new RequestQueue(0);
let listing = { items: [], deleted: [] };
let shippedTitles = new Map();
let firstGenre = ""; // opens when the shelf is empty

function showNote(content, className = "") {
  byId("shelf-note").className = className;
  byId("shelf-note").replaceChildren(...content);
}

const showProblem = (error, ...offers) => showNote([...explained(error), " ", ...offers], "problem");

/** Does something to the shelf once all is saved, and lists it again. */
async function act(action) {
  showNote([]);
  await flush();
  await action().catch(showProblem);
  listing = await lookAtShelf().catch(() => listing);
  showListing();
}

async function openItem({ file, kind }) {
  await flush();
  try {
    open(await ask("shelf-open", { file }));
    byId("shelf-dialog").close();
  } catch (error) {
    showProblem(error, kind === "puzzle" ? button("Mend a copy as text", () => mendAsText(file, error)) : "");
  }
}

function startRenaming(item, row) {
  const input = make("input", { value: labelOf(item), required: true, "aria-label": "New title" });
  const onsubmit = (event) => {
    event.preventDefault();
    act(() => rename(item.file, input.value));
  };
  row.replaceChildren(make("form", { onsubmit }, input, make("button", {}, "Rename"), button("Cancel", showListing)));
  input.select();
}

const restore = (bundle) => act(() => ask("shelf-restore", { bundle }));

async function remove({ file }) {
  const { bundle } = await ask("shelf-delete", { file });
  if (isOpen(file)) {
    const [next] = (await ask("shelf")).items.filter(({ kind }) => kind !== "modifier");
    open(next ? await ask("shelf-open", next) : { work: await ask("shipped", { name: firstGenre }) });
  }
  showNote([`${file} is in the bin. `, button("Put it back", () => restore(bundle))]);
}

function itemRow(item) {
  const { file, kind } = item;
  const action = (label, onclick) => button(label, onclick, { className: "quiet", "aria-label": `${label} ${file}` });
  const row = make(
    "li",
    { className: `${kind}${isOpen(file) ? " open" : ""}`, "data-file": file },
    kind === "puzzle" && make("input", { type: "checkbox", value: file, "aria-label": `Put ${file} in a booklet` }),
    button(labelOf(item), () => openItem(item), { className: "title" }),
    make("code", {}, file),
    action("Rename", () => startRenaming(item, row)),
    action("Duplicate", () => act(() => ask("shelf-duplicate", { file }))),
    action("Delete", () => act(() => remove(item))),
  );
  return row;
}

function binRow({ bundle, files }) {
  const restoreButton = button("Restore", () => restore(bundle), { className: "quiet" });
  return make("li", {}, make("code", {}, files.join(", ")), restoreButton);
}

function showListing() {
  const query = folded(byId("shelf-search").value.trim());
  const groups = Map.groupBy(listing.items, (item) => item.genre ?? stemOf(item.file));
  const rows = [...groups].flatMap(([genre, items]) => {
    const spec = items.find(({ kind }) => kind !== "puzzle");
    const title = spec ? labelOf(spec) : (shippedTitles.get(genre) ?? (genre || "Without a genre"));
    const matches = (item) => folded(`${title} ${item.title} ${item.file}`).includes(query);
    const puzzles = items.filter((item) => item !== spec && matches(item));
    const heading = spec ? itemRow(spec) : make("li", { className: "genre" }, make("b", {}, title));
    return puzzles.length || (spec && matches(spec)) ? [heading, ...puzzles.map(itemRow)] : [];
  });
  const nothing = query ? "Nothing matches." : "Nothing yet. Whatever you change is kept here.";
  byId("shelf-items").replaceChildren(...(rows.length ? rows : [make("li", {}, nothing)]));
  byId("shelf-folder").textContent = listing.folder ?? "";
  byId("bin").hidden = !listing.deleted.length;
  byId("bin-items").replaceChildren(...listing.deleted.map(binRow));
}

/** Downloads a booklet of the puzzles that are ticked. */
async function makeBooklet(format) {
  const files = [...byId("shelf-items").querySelectorAll(":checked")].map(({ value }) => value);
  const tell = (...parts) => showNote(sentences(...parts));
  const start = (job) => publishing.ask("book", { files, format, job, title: byId("booklet-title").value });
  tell("Working…");
  try {
    const reply = await withProgress(start, tell);
    tell(...download(reply), ...reply.notes);
  } catch (error) {
    if (!(error instanceof Superseded)) showProblem(error);
  }
}

/** A blank board of the same size under the same rules, without their switches. */
function newPuzzle() {
  const { rules, sketch, home } = work.now;
  byId("shelf-dialog").close();
  create({ rules: { ...rules, modifiers: [], without: [] }, sketch: blankSketch(sketch) }, home.spec);
}

export function setUpShelf(studio) {
  firstGenre = studio.firstGenre;
  shippedTitles = new Map(studio.genres.map(({ name, title }) => [name, title]));
  byId("shelf").addEventListener("click", async () => {
    byId("shelf-search").value = "";
    await act(async () => {});
    byId("shelf-dialog").showModal();
  });
  for (const format of ["pdf", "html"]) byId(`booklet-${format}`).addEventListener("click", () => makeBooklet(format));
  byId("shelf-dialog").addEventListener("close", () => publishing.supersede());
  byId("shelf-search").addEventListener("input", showListing);
  byId("new-puzzle").addEventListener("click", () => flush().then(newPuzzle));
}
