// Has each change saved on the shelf, and follows what others change there.
// Until the server has confirmed a change, the browser keeps it, so that it outlasts a reload.

import { byId } from "../board/dom.js";
import { forget, keysStartingWith, recall, remember } from "../board/storage.js";
import { notify, notifyForNow } from "./notices.js";
import { applyRenames } from "./renames.js";
import { Refusal, Unreachable, ask } from "./requests.js";
import { sentences } from "./wording.js";
import { change, fileOf, onChange, work } from "./work.js";

const DELAY_MILLISECONDS = 400; // lets the verdict go first, as both need the same worker
const POLL_MILLISECONDS = 3000;
const UNSAVED = "unsaved.";
const STATUS_WORDS = {
  failed: "Not saved",
  saving: "Saving…",
  gone: "No longer on the shelf",
  saved: "Saved",
  untouched: "Saved once you change it",
};

const tabKey = UNSAVED + crypto.randomUUID();
const waiting = new Map(); // from each home to its latest unsaved state
const listingListeners = [];
let saving = null;
let timer = null;
let failure = null;
let writesBegun = 0;
let writesEnded = 0;

export const onListing = (listener) => listingListeners.push(listener);

const isSaved = ({ rules, sketch, home }) => rules === home.saved.rules && sketch === home.saved.sketch;

/** A spec that was opened without a puzzle gets none until the board or a switch is touched. */
function saveRequest({ rules, sketch, home, soundRules }) {
  const isBare = home.spec && !home.puzzle && sketch === home.saved.sketch;
  const specOnly = Boolean(isBare) && !rules.modifiers.length && !rules.without.length;
  return { rules, sketch, soundRules, specOnly, home: { spec: home.spec, puzzle: home.puzzle } };
}

/** Says whether the browser's storage now has all that waits to be saved. */
function holdInBrowser() {
  if (waiting.size) return remember("localStorage", tabKey, [...waiting.values()].map(saveRequest));
  forget("localStorage", tabKey);
  return true;
}

function statusOf(home) {
  if (failure) return "failed";
  if (waiting.size) return "saving";
  if (home.isGone) return "gone";
  return fileOf(home) ? "saved" : "untouched";
}

function showStatus() {
  const { home } = work.now;
  const status = statusOf(home);
  byId("file-name").textContent = fileOf(home) ?? "";
  byId("saved").textContent = STATUS_WORDS[status];
  byId("saved").dataset.state = status;
  remember("sessionStorage", "open", fileOf(home) ? { file: fileOf(home) } : { work: home.saved });
  const isHeld = holdInBrowser();
  byId("unsaved").hidden = !failure;
  if (failure) byId("unsaved").replaceChildren(...sentences(`not saved: ${failure.message}`, advice(isHeld)));
}

/** What the browser holds can only be read by a page at the same address. */
function advice(isHeld) {
  if (!isHeld) return "keep this tab open";
  const when = failure instanceof Unreachable ? `once the studio runs with \`--port ${location.port}\`` : "when it can";
  return `this browser holds your last changes, and saves them ${when}`;
}

/** While this page writes to the shelf, a listing that differs from the open work is no news. */
async function asWrite(act) {
  writesBegun += 1;
  try {
    await act();
  } finally {
    writesEnded += 1;
  }
}

async function follow(renames) {
  const mend = await applyRenames([...work.past, work.now, ...work.future, ...waiting.values()], renames);
  for (const [home, state] of waiting) waiting.set(home, mend(state));
  work.rewrite(mend);
}

/** Gives a file on the shelf a new title. That is no step to undo: the earlier steps get the new names too. */
export async function rename(file, title) {
  await asWrite(async () => follow((await ask("shelf-rename", { file, title })).renames));
  showStatus();
}

async function save(home, state) {
  const reply = await ask("shelf-save", saveRequest(state));
  Object.assign(home, reply.home, { saved: state, isGone: false });
  const latest = waiting.get(home);
  waiting.delete(home);
  if (latest !== state) waiting.set(home, latest); // at the end of the map, where `saveAll` comes to it again
  if (reply.notes.length) notify(...reply.notes);
  if (Object.keys(reply.renames.files).length) await follow(reply.renames);
}

/** Work that cannot be saved holds up no other. */
async function saveAll() {
  let refusal = null;
  for (const [home, state] of waiting) {
    try {
      await asWrite(() => save(home, state));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = error;
    }
  }
  failure = refusal;
}

/** Resolves once all is saved, or that has failed. */
export function flush() {
  clearTimeout(timer);
  timer = null;
  saving ??= saveAll().finally(() => {
    saving = null;
    showStatus();
  });
  return saving;
}

function queue(state) {
  if (!isSaved(state) || waiting.has(state.home)) {
    waiting.set(state.home, { ...state, soundRules: work.soundRules });
    timer ??= setTimeout(flush, DELAY_MILLISECONDS);
  }
  showStatus();
}

/** Reads the open work again from the shelf. Says whether that is shown, which it is not after a change meanwhile. */
async function reread() {
  const before = work.now;
  const { work: fresh, home } = await ask("shelf-open", { file: fileOf(before.home) });
  if (work.now !== before) return false;
  Object.assign(before.home, home, { saved: fresh });
  change(fresh);
  return true;
}

/** Shows what another tab or an editor has done to the files of the open work, and says so once. */
async function compareWith({ items }) {
  const { home } = work.now;
  const versionOf = (seen) => items.find(({ file }) => file === seen.file)?.version;
  const changed = [home.puzzle, home.spec].find((seen) => seen && versionOf(seen) !== seen.version);
  home.isGone = Boolean(changed) && !versionOf(changed);
  showStatus();
  const news = changed && `${changed.file} ${versionOf(changed)}`;
  if (!changed || home.lastNews === news) return;
  home.lastNews = news;
  const file = `\`${changed.file}\``;
  if (home.isGone) return notifyForNow(`${file} was renamed or deleted`, "your next change saves it anew");
  try {
    if (await reread()) notifyForNow(`${file} was changed elsewhere`, "you now see that version");
  } catch (error) {
    notifyForNow(`${file} was changed elsewhere, and cannot be read: ${error.message}`);
  }
}

/** Lists the shelf, and follows what others have changed there. */
export async function lookAtShelf() {
  if (waiting.size) await flush();
  const [{ home }, endedBefore] = [work.now, writesEnded];
  const listing = await ask("shelf");
  for (const listener of listingListeners) listener(listing);
  if (writesBegun === endedBefore && !waiting.size && home === work.now.home) await compareWith(listing);
  return listing;
}

/** Takes over what closed tabs, and this one before its reload, could not save. Returns the latest of it. */
export async function adoptUnsaved() {
  const living = (await navigator.locks.query()).held.map(({ name }) => name);
  const own = recall("sessionStorage", "tab");
  const orphans = keysStartingWith("localStorage", UNSAVED).filter((key) => key === own || !living.includes(key));
  for (const { home, ...state } of orphans.flatMap((key) => recall("localStorage", key) ?? [])) {
    const adopted = { ...home, saved: {} };
    waiting.set(adopted, { ...state, home: adopted });
  }
  holdInBrowser();
  for (const key of orphans) forget("localStorage", key);
  remember("sessionStorage", "tab", tabKey);
  navigator.locks.request(tabKey, () => new Promise(() => {})); // held for good, so other tabs see that this one lives
  const latest = [...waiting.values()].at(-1);
  return latest && { rules: latest.rules, sketch: latest.sketch, home: latest.home };
}

export function setUpAutosave() {
  const look = () => work.now && !document.hidden && lookAtShelf().catch(() => {}); // the page says if it is cut off
  onChange(queue);
  setInterval(look, POLL_MILLISECONDS);
  addEventListener("focus", look);
  addEventListener("beforeunload", (event) => failure && event.preventDefault());
}
