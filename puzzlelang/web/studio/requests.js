// Requests to the server. Aborting one kills the worker that answers it.

import { byId } from "../board/dom.js";
import { recall, remember } from "../board/storage.js";

/** The server's own words for why it cannot do something. */
export class Refusal extends Error {
  constructor({ message, hint = "", where = "" }) {
    super(message);
    Object.assign(this, { hint, where });
  }
}

export class Unreachable extends Refusal {}

/** Nobody wants the reply any more. */
export class Superseded extends Error {}

const PROGRESS_MILLISECONDS = 600;
const USUAL_GRACE_MILLISECONDS = 1500;

export const TOKEN_KEY = "token";
let token = "";

/** Takes the token out of the address. It is stored, so that older tabs get it too after a restart. */
export function takeToken() {
  token = location.hash.slice(1) || recall("localStorage", TOKEN_KEY) || token;
  if (location.hash) remember("localStorage", TOKEN_KEY, token);
  history.replaceState(null, "", location.pathname);
}

function cutOff(message) {
  Object.assign(byId("offline"), { hidden: false, textContent: message });
  return new Unreachable({ message: "the page cannot reach the studio" });
}

export async function ask(action, body = {}, signal = null) {
  let response, text;
  try {
    const headers = { "Content-Type": "application/json", "X-Studio-Token": token.replace(/[^\w-]/g, "") };
    response = await fetch(`api/${action}`, { method: "POST", headers, body: JSON.stringify(body), signal });
    text = await response.text();
  } catch {
    if (signal?.aborted) throw new Superseded();
    throw cutOff("The studio is not running. Start it again, and open the address that it prints.");
  }
  if (response.status === 401) throw cutOff("Open the whole address that the studio printed when it started.");
  byId("offline").hidden = true;
  if (response.status >= 500) {
    throw new Refusal({ message: "a bug in puzzlelang", hint: "please report it, with what the terminal shows" });
  }
  const reply = JSON.parse(text);
  if (reply.error) throw new Refusal(reply.error);
  return reply;
}

/** The reply of `start(job)`. Meanwhile `tell` is given the notes of that job, and the time that it has taken. */
export async function withProgress(start, tell) {
  const [job, started] = [crypto.randomUUID(), performance.now()];
  let isDone = false;
  const poll = async () => {
    if (isDone) return;
    const { note } = await ask("progress", { job }).catch(() => ({}));
    if (isDone) return;
    tell(`${note || "working"}… ${Math.round((performance.now() - started) / 1000)} s`);
    setTimeout(poll, PROGRESS_MILLISECONDS);
  };
  setTimeout(poll, PROGRESS_MILLISECONDS);
  return start(job).finally(() => (isDone = true));
}

/**
 * Requests of which only the latest matters, sent one at a time. A superseded one may still finish within `grace`
 * milliseconds of its start, as that is quicker than replacing its worker.
 */
export class RequestQueue {
  #grace;
  #turn = 0;
  #running = null;

  constructor(grace = USUAL_GRACE_MILLISECONDS) {
    this.#grace = grace;
  }

  supersede(grace = this.#grace) {
    this.#turn += 1;
    const running = this.#running;
    if (running) setTimeout(() => running.controller.abort(), running.started + grace - performance.now());
  }

  async ask(action, body) {
    this.supersede();
    const turn = this.#turn;
    await this.#running?.reply.catch(() => {});
    if (turn !== this.#turn) throw new Superseded();
    const controller = new AbortController();
    const reply = ask(action, body, controller.signal).finally(() => (this.#running = null));
    this.#running = { controller, reply, started: performance.now() };
    return reply;
  }
}
