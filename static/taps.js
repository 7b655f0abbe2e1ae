// Sends taps. Each is stored on the phone as it is sent, and removed once the server answers.
import { getSubmitter } from "./forms.js";
import {
  healthUrl,
  offlineHint,
  parseReply,
  sendRequest,
  SERVER_ERROR,
  showProblem,
  sleep,
} from "./request.js";
import { actions, getScreen, isWaiting, replaceUrl, showPressed, showScreen } from "./screen.js";
import { phoneStorage } from "./storage.js";
import { announceUpdate } from "./updates.js";

const KEY_PREFIX = "tap ";
const OUTDATED_PAGE = 400;
const SIGNED_OUT = 401;

// After no answer, a proxy's error, a full disk or too many requests, the tap itself may be fine.
const shouldRetry = (status) => !status || status > SERVER_ERROR || status === 429;

async function sendUntilAnswered(tap) {
  const body = new URLSearchParams(tap.body);
  const token = document.querySelector("[name=csrf_token]");
  if (token) body.set("csrf_token", token.value);
  const slowTimer = setTimeout(() => showProblem("Saving…"), 700);
  while (true) {
    const reply = await sendRequest(tap.url, { body });
    clearTimeout(slowTimer);
    if (!shouldRetry(reply.status)) return reply;
    const reason = parseReply(reply).querySelector(".alert")?.textContent.trim();
    showProblem(`Not saved yet. ${reason ?? `${offlineHint} Still trying…`}`);
    getScreen().dataset.paused = "";
    await sleep(1000);
  }
}

async function sendTap(key, tap, { isResent = false } = {}) {
  actions.count++;
  Object.assign(getScreen().dataset, { waiting: "", sending: "" });
  const reply = await sendUntilAnswered(tap);
  if (reply.status === SIGNED_OUT) return location.assign(tap.game);
  if (reply.status === OUTDATED_PAGE && !tap.again && phoneStorage.read(key)) {
    phoneStorage.write(key, { ...tap, again: true }); // a fresh page sends it again, once
    return location.assign(tap.game);
  }
  phoneStorage.remove(key);
  showProblem("");
  if (reply.ok) document.dispatchEvent(new Event("tapsaved"));
  const isOnGame = getScreen().dataset.game === tap.game;
  if (reply.ok && !isOnGame) return isResent ? location.reload() : location.assign(reply.url);
  showAnswer(tap, reply, isOnGame);
}

function showAnswer(tap, reply, isOnGame) {
  const page = parseReply(reply);
  if (!page.getElementById("screen")) {
    return showProblem("That tap was not saved. Reload the page and try again.");
  }
  const expectedVersion = parseInt(getScreen().dataset.version) + 1;
  // A refused number keeps its address, so that the poll asks after the same question.
  const isAskedAgain = isOnGame && page.querySelector("[data-keypad]")?.defaultValue;
  if (!isAskedAgain) replaceUrl(reply.ok ? reply.url : tap.game);
  showScreen(page);
  // The game has moved further than this tap took it, so the step is not the expected one.
  if (reply.ok && getScreen().dataset.version > expectedVersion) {
    announceUpdate("Another phone just entered something too.");
  }
}

export async function resendStoredTaps() {
  if (document.querySelector("[data-outside]")) return;
  const gamesPath = healthUrl.replace(/health$/, "games/"); // a host may have several copies
  for (const key of phoneStorage.listKeys()) {
    const tap = key.startsWith(KEY_PREFIX) && phoneStorage.read(key);
    if (tap && tap.game.startsWith(gamesPath)) await sendTap(key, tap, { isResent: true });
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-tap]")) return;
  event.preventDefault();
  if (isWaiting()) return;
  const body = new URLSearchParams(new FormData(form));
  const button = getSubmitter(form);
  if (button?.name) body.set(button.name, button.value);
  showPressed(button);
  const game = new URL(".", form.action).pathname.slice(0, -1);
  const tap = { url: form.action, body: body.toString(), game };
  const key = KEY_PREFIX + body.get("once");
  sendTap(key, tap);
  phoneStorage.write(key, tap); // after sending, as storage is slow
});
