// Opens the pocket edition: downloads it for use offline, starts the engine, then shows the pages.
import { HOME } from "./addresses.js";
import * as builds from "./builds.js";
import { saveFile } from "./files.js";
import { frame, isAtHome, openPages } from "./frame.js";
import { setSaveCount } from "./reminders.js";
import { loadDatabase, readRecord } from "./store.js";
import { claimScorebook } from "./tabs.js";
import { isMidGame, showLastTotals } from "./totals.js";

const getElement = (id) => document.getElementById(id);
let engine;
let stoppedState = "";
let hasFailed = false;

// Shows the cover's section for a state, or the pages if the state is "playing".
function showState(state) {
  if (stoppedState) return;
  for (const section of document.querySelectorAll("[data-state]")) {
    section.hidden = section.dataset.state !== state;
  }
  getElement("cover").hidden = state === "playing";
  frame.toggleAttribute("inert", state !== "playing");
}

function stopApp(state) {
  engine?.terminate();
  getElement("busy").hidden = true;
  showState(state);
  stoppedState ||= state;
}

function showWarning(id) {
  const bar = getElement(id);
  bar.hidden = false;
  bar.querySelector("[data-dismiss]").onclick = () => {
    bar.hidden = true;
  };
}

// Returns the state that says why this browser cannot run the app, if it cannot.
function findBrowserProblem() {
  if (!isSecureContext) return "not-https";
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) return "too-old";
  if (!navigator.serviceWorker || !navigator.locks) return "no-storage";
}

// Safari erases a site's storage after a week without a visit, but not a home-screen app's.
function shouldAskToInstall() {
  const isIpad = navigator.standalone === false && navigator.maxTouchPoints > 1;
  const isApple = isIpad || /iPhone|iPad/.test(navigator.userAgent);
  return isApple && !navigator.standalone && !sessionStorage.getItem("playHere");
}

async function askToInstall() {
  showState("install");
  await new Promise((resolve) => getElement("play-here").addEventListener("click", resolve));
  sessionStorage.setItem("playHere", "yes");
}

async function downloadApp() {
  await navigator.serviceWorker.register(`${HOME}relay.js`);
  await builds.downloadBuild((fraction) => {
    getElement("downloaded").value = fraction;
  });
  await navigator.serviceWorker.ready;
}

// A new build waits until no game is in progress.
async function upgradeIfIdle() {
  const isIdle = stoppedState ? hasFailed : isAtHome() && !isMidGame();
  if (isIdle && await builds.switchToNewestBuild()) location.reload();
}

function checkForUpgrade() {
  navigator.locks
    .request(`${HOME} download`, () => builds.downloadBuild())
    .then(upgradeIfIdle, () => {});
}

async function handleFailure({ failure, isTooOld }) {
  if (stoppedState) return;
  hasFailed = true;
  stopApp(isTooOld ? "too-old" : "failed");
  getElement("failure").textContent = failure;
  checkForUpgrade();
  getElement("previous-version").hidden = !(await builds.listRetiredBuilds()).length;
  getElement("rescue").hidden = !(await readRecord("head").catch(() => true));
  getElement("recovery").hidden = false;
}

function showRestoredCopy({ restoredCopyDate, damagedFile }) {
  const format = { dateStyle: "medium", timeStyle: "short" };
  getElement("copy-date").textContent = new Date(restoredCopyDate).toLocaleString([], format);
  getElement("save-damaged").onclick = () => saveFile(new File([damagedFile], "damaged.sqlite3"));
  showWarning("restored-copy");
}

function handleReady() {
  builds.deleteRetiredBuilds();
  openPages(() => {
    showState("playing");
    upgradeIfIdle();
  });
  navigator.storage?.persist?.();
  checkForUpgrade();
  addEventListener("online", checkForUpgrade);
  document.addEventListener("visibilitychange", () => document.hidden || checkForUpgrade());
}

function handleEngineMessage({ data }) {
  if (data.saveCount) setSaveCount(data.saveCount);
  if ("isBusy" in data) getElement("busy").hidden = !data.isBusy;
  if (data.isStale) stopApp("other-tab");
  if ("failure" in data) handleFailure(data);
  if (data.cannotSave) showWarning("cannot-save");
  if (data.restoredCopyDate) showRestoredCopy(data);
  if (data.isReady) handleReady();
}

function startEngine() {
  engine = new Worker(new URL("engine.js", import.meta.url), { type: "module" });
  engine.onmessage = handleEngineMessage;
  engine.onerror = () => handleFailure({ failure: "Python did not start." });
  // Safari suspends a page that is left, and a save caught halfway would lock the store.
  addEventListener("pagehide", () => engine.terminate());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  const { maxTouchPoints } = navigator;
  engine.postMessage({ pythonFolder: document.body.dataset.python, maxTouchPoints });
}

async function openApp() {
  const problem = findBrowserProblem();
  if (problem) return stopApp(problem);
  const [isDownloaded] = await Promise.all([builds.isDownloaded(), showLastTotals()]);
  const isReady = isDownloaded && navigator.serviceWorker.controller;
  let download = isReady ? null : downloadApp(); // at once, since the signal may not last
  if (shouldAskToInstall()) {
    const answered = askToInstall();
    download = download?.catch(() => answered.then(downloadApp));
    await answered;
  }
  if (download) {
    showState("downloading");
    await download;
  }
  if ((!isReady || !isMidGame()) && await builds.switchToNewestBuild()) return location.reload();
  showState("opening");
  claimScorebook({ onClaimed: startEngine, onLost: () => stopApp("other-tab") });
}

for (const button of document.querySelectorAll("[data-reload]")) {
  button.onclick = () => location.reload();
}
getElement("previous-version").onclick = async () => {
  await builds.restorePreviousBuild();
  location.reload();
};
getElement("rescue").onclick = async () => {
  const { file } = await loadDatabase();
  saveFile(new File([file], "scorebook.sqlite3"));
};
openApp().catch((error) => stopApp(error.name === "QuotaExceededError" ? "full" : "interrupted"));
