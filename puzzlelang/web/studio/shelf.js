// The shelf's dialog: the designer's genres with their puzzles, and the bin.

import { button, byId, folded, make, sentences } from "../board/dom.js";
import { flush, lookAtShelf, rename } from "./autosave.js";
import { download, mendAsText } from "./import-export.js";
import { explained } from "./notices.js";
import { RequestQueue, Superseded, ask, withProgress } from "./requests.js";
import { blankSketch, create, open, stemOf, work } from "./work.js";

const labelOf = ({ title, file }) => title || stemOf(file);

const publishing = new RequestQueue(0);
let listing = { items: [], deleted: [] };
let shippedTitles = new Map();
let firstGenre = ""; // opens when the shelf is empty

function complain(error, ...offers) {
  Object.assign(byId("shelf-note"), { className: "problem" }).replaceChildren(...explained(error), " ", ...offers);
}

/** Does something to the shelf once all is saved, and lists it again. */
async function act(action) {
  Object.assign(byId("shelf-note"), { className: "" }).replaceChildren();
  await flush();
  await action().catch(complain);
  listing = await lookAtShelf().catch(() => listing);
  list();
}

async function openItem({ file, kind }) {
  await flush();
  try {
    open(await ask("shelf-open", { file }));
    byId("shelf-dialog").close();
  } catch (error) {
    complain(error, kind === "puzzle" ? button("Mend a copy as text", () => mendAsText(file, error)) : "");
  }
}

function startRenaming(item, row) {
  const input = make("input", { value: labelOf(item), required: true, "aria-label": "New title" });
  const onsubmit = (event) => {
    event.preventDefault();
    act(() => rename(item.file, input.value));
  };
  row.replaceChildren(make("form", { onsubmit }, input, make("button", {}, "Rename"), button("Cancel", list)));
  input.select();
}

const restore = (bundle) => act(() => ask("shelf-restore", { bundle }));

async function remove({ file }) {
  const { home } = work.now;
  const { bundle } = await ask("shelf-delete", { file });
  if ([home.spec?.file, home.puzzle?.file].includes(file)) {
    const [next] = (await ask("shelf")).items.filter(({ kind }) => kind !== "modifier");
    open(next ? await ask("shelf-open", next) : { work: await ask("shipped", { name: firstGenre }) });
  }
  byId("shelf-note").replaceChildren(
    `${file} is in the bin. `,
    button("Put it back", () => restore(bundle)),
  );
}

function itemRow(item) {
  const { file, kind } = item;
  const isOpen = [work.now.home.spec?.file, work.now.home.puzzle?.file].includes(file);
  const action = (label, onclick) => button(label, onclick, { className: "quiet", "aria-label": `${label} ${file}` });
  const row = make(
    "li",
    { className: `${kind}${isOpen ? " open" : ""}`, "data-file": file },
    kind === "puzzle" && make("input", { type: "checkbox", value: file, "aria-label": `Put ${file} in a booklet` }),
    button(labelOf(item), () => openItem(item), { className: "title" }),
    make("code", {}, file),
    action("Rename", () => startRenaming(item, row)),
    action("Duplicate", () => act(() => ask("shelf-duplicate", { file }))),
    action("Delete", () => act(() => remove(item))),
  );
  return row;
}

function list() {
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
  const binRow = ({ bundle, files }) =>
    make(
      "li",
      {},
      make("code", {}, files.join(", ")),
      button("Restore", () => restore(bundle), { className: "quiet" }),
    );
  byId("bin-items").replaceChildren(...listing.deleted.map(binRow));
}

/** Downloads a booklet of the puzzles that are ticked. */
async function makeBooklet(format) {
  const files = [...byId("shelf-items").querySelectorAll(":checked")].map(({ value }) => value);
  const tell = (...parts) =>
    Object.assign(byId("shelf-note"), { className: "" }).replaceChildren(...sentences(...parts));
  const start = (job) => publishing.ask("book", { files, format, job, title: byId("booklet-title").value });
  tell("Working…");
  try {
    const reply = await withProgress(start, tell);
    tell(...download(reply), ...reply.notes);
  } catch (error) {
    if (!(error instanceof Superseded)) complain(error);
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
  byId("shelf-search").addEventListener("input", list);
  byId("new-puzzle").addEventListener("click", () => flush().then(newPuzzle));
}
