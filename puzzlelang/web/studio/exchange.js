// In and out: files, links and pictures. The browser reads and writes the files that the designer picks.

import { byId, make, sentences, toast } from "../board/dom.js";
import { Lane, Refusal, Superseded, ask } from "./server.js";
import { shownScene } from "./stage.js";
import { change, work } from "./work.js";

const exporting = new Lane(0);
let largestFile = 0;

const encoded = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Refusal({ message: "the file cannot be read" }));
    reader.readAsDataURL(blob);
  });

/** Opens files as one change, rules first, so that a puzzle is read by the rules that come with it. */
async function takeIn(files) {
  const isSpec = (file) => Number(/\.rules$/i.test(file.name));
  const [parts, notes] = [{}, []];
  for (const file of files.toSorted((one, other) => isSpec(other) - isSpec(one))) {
    if (file.size > largestFile)
      throw new Refusal({ message: `\`${file.name}\` is larger than ${largestFile / 1e6} MB` });
    const body = { rules: parts.rules ?? work.now.rules, name: file.name, data: await encoded(file) };
    const { notes: said, ...opened } = await ask("open", body);
    Object.assign(parts, opened);
    notes.push(...said);
  }
  change(parts);
  if (notes.length) toast(sentences(...notes), true);
}

const explained = (error) => sentences([error.where, error.message].filter(Boolean).join(": "), error.hint);
const openFiles = (files) => takeIn([...files]).catch((error) => toast(explained(error), true));
const asFile = (text) => new File([text], "pasted text");

function download({ name, data }) {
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

async function giveOut({ file, format, link }) {
  const note = byId("export-note");
  byId("link").hidden = true;
  Object.assign(note, { className: "", textContent: "Working…" });
  const options = {
    format,
    scene: byId("as-shown").checked ? shownScene() : {},
    withAnswer: byId("with-answer").checked,
  };
  try {
    const reply = await exporting.ask(file ?? link ?? "picture-file", { ...work.now, ...options });
    note.replaceChildren(...sentences(...(link ? await copy(reply) : download(reply))));
  } catch (error) {
    if (!(error instanceof Superseded))
      Object.assign(note, { className: "problem" }).replaceChildren(...explained(error));
  }
}

function setUpIn() {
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
    takeIn([asFile(byId("pasted").value)]).then(() => byId("paste-dialog").close(), failed);
  });
  document.addEventListener("paste", ({ clipboardData }) => {
    const text = clipboardData.getData("text");
    if (text && !document.activeElement.matches("textarea, input:not([type=radio], [type=checkbox])"))
      openFiles([asFile(text)]);
  });
  for (const type of ["dragover", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") openFiles(event.dataTransfer.files);
    });
  }
}

export function setUpExchange(limits) {
  const dialog = byId("export-dialog");
  largestFile = limits.fileBytes;
  setUpIn();
  byId("export").addEventListener("click", () => {
    byId("link").hidden = true;
    byId("export-note").textContent = "";
    dialog.showModal();
  });
  dialog.addEventListener("close", () => exporting.supersede());
  for (const control of dialog.querySelectorAll("[data-file], [data-format], [data-link]")) {
    control.addEventListener("click", () => giveOut(control.dataset));
  }
}
