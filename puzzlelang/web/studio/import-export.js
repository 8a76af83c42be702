// In and out: files, links and pictures. The browser reads and writes the files that the designer picks.

import { byId, make } from "../board/dom.js";
import { flush, lookAtShelf } from "./autosave.js";
import { pasteToken } from "./board.js";
import { complain } from "./notices.js";
import { Refusal, RequestQueue, Superseded, ask } from "./requests.js";
import { toast } from "./toast.js";
import { shownOverlay } from "./views.js";
import { explained, sentences } from "./wording.js";
import { open, withWork, work } from "./work.js";

const exporting = new RequestQueue(0);
let largestFile = 0;

const encoded = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Refusal({ message: "the file cannot be read" }));
    reader.readAsDataURL(blob);
  });

/** Puts all the files on the shelf, and opens one. */
async function importFiles(files) {
  const large = files.find((file) => file.size > largestFile);
  if (large) throw new Refusal({ message: `\`${large.name}\` is larger than ${largestFile / 1e6} MB` });
  const sent = await Promise.all(files.map(async (file) => ({ name: file.name, data: await encoded(file) })));
  await flush();
  open(await ask("shelf-bring", { rules: work.now.rules, files: sent }));
  lookAtShelf().catch(complain);
}

/** Shows a puzzle of the shelf that cannot be read, to be mended and opened as a new one. */
export async function mendAsText(file, error) {
  byId("pasted").value = (await ask("shelf-text", { file })).text;
  byId("paste-error").replaceChildren(...explained(error));
  byId("shelf-dialog").close();
  byId("paste-dialog").showModal();
}

/** A link, or text of several lines, is a puzzle. Anything else is meant for the cursor. */
function paste(text) {
  const isLink = text.includes("://") || /\w\/+\w.{20}/.test(text); // a link may come without its `https://`
  if (isLink || text.includes("\n")) return openFiles([asFile(text)]);
  const isWritten = document.activeElement === byId("board") && pasteToken(text);
  if (!isWritten) toast("That is no link and no puzzle.");
}

const openFiles = (files) => importFiles([...files]).catch(complain);
const asFile = (text) => new File([text], "pasted text");

export function download({ name, data }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (character) => character.charCodeAt(0))]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return [`saved as \`${name}\``];
}

async function copy({ link, notes }) {
  Object.assign(byId("link"), { hidden: false, value: link }).select();
  const copied = await navigator.clipboard.writeText(link).then(
    () => true,
    () => false,
  );
  return [copied ? "the link is copied" : "copy the link from the field above", ...notes];
}

/** The button names the server's action for a `file` or a `link`, or else the `format` of a picture. */
async function exportWork({ file, format, link }) {
  const note = byId("export-note");
  byId("link").hidden = true;
  Object.assign(note, { className: "", textContent: "Working…" });
  const options = {
    format,
    show: byId("picture-of").value,
    scene: shownOverlay(),
    withAnswer: byId("with-answer").checked,
  };
  try {
    const reply = await exporting.ask(file ?? link ?? "picture-file", withWork(options));
    note.replaceChildren(...sentences(...(link ? await copy(reply) : download(reply))));
  } catch (error) {
    if (error instanceof Superseded) return;
    note.className = "problem";
    note.replaceChildren(...explained(error));
  }
}

function setUpImport() {
  byId("open").addEventListener("click", () => byId("files").click());
  byId("files").addEventListener("change", ({ target }) => {
    openFiles(target.files);
    target.value = "";
  });
  byId("paste").addEventListener("click", () => {
    byId("pasted").value = byId("paste-error").textContent = "";
    byId("paste-dialog").showModal();
  });
  const form = byId("pasted").form;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const failed = (error) => byId("paste-error").replaceChildren(...explained(error));
    importFiles([asFile(byId("pasted").value)]).then(() => byId("paste-dialog").close(), failed);
  });
  document.addEventListener("paste", ({ clipboardData }) => {
    const text = clipboardData.getData("text");
    const isInField = document.activeElement.matches("textarea, input:not([type=radio], [type=checkbox])");
    if (text.trim() && !isInField) paste(text.trim().includes("\n") ? text : text.trim());
  });
  for (const type of ["dragover", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") openFiles(event.dataTransfer.files);
    });
  }
}

export function setUpImportExport(limits) {
  const dialog = byId("export-dialog");
  largestFile = limits.fileBytes;
  setUpImport();
  byId("export").addEventListener("click", () => {
    byId("link").hidden = true;
    byId("export-note").textContent = "";
    dialog.showModal();
  });
  dialog.addEventListener("close", () => exporting.supersede());
  for (const control of dialog.querySelectorAll("[data-file], [data-format], [data-link]")) {
    control.addEventListener("click", () => exportWork(control.dataset));
  }
}
