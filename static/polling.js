// Asks for the page's version, and fetches the page again when another phone has changed it.
import {
  OFFLINE_MESSAGE,
  parseReply,
  sendRequest,
  SERVER_ERROR,
  showProblem,
  wideScreen,
} from "./request.js";
import { actions, getScreen, isSending, isWaiting, replaceUrl, showScreen } from "./screen.js";
import { showUpdate } from "./updates.js";

const INTERVAL_MS = 1000;
let isFingerDown = false;
let liftedAt = 0;
let failures = 0;
let pollCount = 0;
let timer;

const isTouched = () => isFingerDown || performance.now() - liftedAt < 150;
const isInUse = () => isWaiting() || isTouched();
const getPollData = () => document.querySelector("[data-poll]")?.dataset ?? {};

function findEditedBox(selector) {
  return [...getScreen().querySelectorAll(selector)].find((box) => box.value !== box.defaultValue);
}

// What is being typed or decided stays on the screen. Only the totals above it change.
function mustKeepStep() {
  return "keepStep" in getScreen().dataset || findEditedBox(".typing [name=value]");
}

// Returns the question that a page's keypad answers, with the answer that it has so far.
function getKeypadQuestion(page) {
  const fields = page.querySelector("[data-keypad]")?.closest("form").elements;
  return fields && [fields.hand.value, fields.fact.value, fields.seen.value].join();
}

async function loadVersion(version) {
  if (!("game" in getPollData() || "watch" in getPollData())) {
    getPollData().version = version;
    return document.dispatchEvent(new Event("gamechanged"));
  }
  if (mustKeepStep() && getPollData().totalsVersion === version) return;
  const action = actions.count;
  const reply = await sendRequest(location.href);
  if (action !== actions.count || isInUse() || !reply.status || reply.status > SERVER_ERROR) return;
  if (!reply.ok) return location.reload();
  const page = parseReply(reply);
  // A number is not worth keeping once its question has gone, or has been answered.
  const unsentNumber = getKeypadQuestion(page) !== getKeypadQuestion(getScreen()) &&
    findEditedBox("[data-keypad]")?.value;
  if (mustKeepStep() && !unsentNumber && !page.querySelector(".winner")) {
    const totals = page.querySelector(".scores").childNodes;
    getScreen().querySelector(".scores").replaceChildren(...totals);
    getPollData().totalsVersion = version;
  } else {
    replaceUrl(reply.url);
    showUpdate(page, unsentNumber);
  }
}

async function poll() {
  const thisPoll = ++pollCount;
  clearTimeout(timer);
  const url = getPollData().poll;
  if (document.hidden || !url) return;
  if (!isSending()) {
    const reply = await sendRequest(url, { timeout: 3000 });
    if (thisPoll !== pollCount) return;
    failures = reply.ok ? 0 : failures + 1;
    if (!isSending()) {
      if (reply.status === 401 || reply.status === 404) return location.reload();
      if (reply.status === SERVER_ERROR) return showScreen(parseReply(reply));
      if (failures !== 1) showProblem(failures ? OFFLINE_MESSAGE : "");
      const hasChanged = reply.ok && reply.text !== getPollData().version;
      if (hasChanged && !isInUse()) await loadVersion(reply.text);
    }
  }
  const delay = isTouched() ? 200 : getPollData().every ?? INTERVAL_MS;
  if (thisPoll === pollCount) timer = setTimeout(poll, delay);
}

function restartPolling() {
  isFingerDown = false;
  poll();
  // Browsers offer this only over https or on the computer itself.
  if (!document.hidden && getPollData().poll) navigator.wakeLock?.request("screen").catch(() => {});
}

// Fetches the rows of the sheet for a phone that has been turned on its side.
function loadWideScreen() {
  if (!wideScreen.matches || !getScreen().dataset.game) return;
  getScreen().dataset.version = "";
  poll();
}

export function startPolling() {
  document.addEventListener("pointerdown", () => (isFingerDown = true));
  for (const name of ["pointerup", "pointercancel", "contextmenu"]) {
    document.addEventListener(name, () => {
      isFingerDown = false;
      liftedAt = performance.now();
    });
  }
  document.addEventListener("visibilitychange", restartPolling);
  addEventListener("pageshow", restartPolling);
  addEventListener("online", restartPolling);
  wideScreen.addEventListener("change", loadWideScreen);
  restartPolling();
}
