// Opens the pocket edition: gets it ready to go offline, starts the engine, then shows the pages.
import { download, dropRetired, goBack, isKept, moveOn, retired } from "./builds.js";
import { countSaves, saveFile } from "./files.js";
import { frame, isAtHome, showPages } from "./frame.js";
import { HOME } from "./home.js";
import { load } from "./store.js";
import { isMidGame, showTotals } from "./totals.js";

const part = (id) => document.getElementById(id);
const tapped = (id) => new Promise((resolve) => part(id).addEventListener("click", resolve));
let [engine, stopped] = [null, ""];

function show(state) {
  if (stopped) return;
  for (const each of document.querySelectorAll("[data-state]")) each.hidden = each.dataset.state !== state;
  frame.inert = state !== "playing";
}

function stop(state, cause = "") {
  engine?.terminate();
  part("busy").hidden = true;
  part("cause").textContent ||= cause;
  show(state);
  stopped ||= state;
}

function warn(id) {
  part(id).hidden = false;
  part(id).querySelector("button").onclick = () => (part(id).hidden = true);
}

// Safari erases a site's storage after a week without a visit, but not a home-screen app's.
async function askToInstall() {
  const isApple = /iPhone|iPad/.test(navigator.userAgent) || (navigator.standalone === false && navigator.maxTouchPoints > 1);
  if (!isApple || navigator.standalone || sessionStorage.playHere) return;
  show("install");
  await tapped("play-here");
  sessionStorage.playHere = "yes";
}

async function getReady() {
  show("fetching");
  await navigator.serviceWorker.register(`${HOME}relay.js`);
  await download((share) => (part("fetched").value = share));
  await navigator.serviceWorker.ready;
}

// The build that is running fetches the next, which waits until no game is under way.
async function upgrade() {
  const mayGo = stopped ? stopped === "fault" : isAtHome() && !isMidGame();
  if (mayGo && (await moveOn())) location.reload();
}
const lookForUpgrade = () => navigator.locks.request(`${HOME} download`, () => download()).then(upgrade, () => {});

async function failed(cause) {
  stop("fault", cause);
  lookForUpgrade();
  part("go-back").hidden = !(await retired()).length;
}

function heard({ data }) {
  if (data.saves) countSaves(data.saves);
  if ("busy" in data) part("busy").hidden = !data.busy;
  if (data.overtaken) stop("elsewhere");
  if (data.fault) failed(data.fault);
  if (data.cannotSave) warn("cannot-save");
  if (data.wentBackTo) {
    part("copy-made").textContent = new Date(data.wentBackTo).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    part("damaged").onclick = () => saveFile(new File([data.damaged], "damaged.sqlite3"));
    warn("went-back");
  }
  if (data.ready) opened();
}

function opened() {
  dropRetired();
  showPages(() => {
    show("playing");
    upgrade();
  });
  navigator.storage?.persist?.();
  lookForUpgrade();
  addEventListener("online", lookForUpgrade);
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpgrade());
}

// The newest tab takes the scorebook, since the other may be forgotten behind many more.
function startEngine() {
  navigator.locks.request(HOME, { steal: true }, () => new Promise(() => {})).catch(() => stop("elsewhere"));
  engine = new Worker(new URL("engine.js", import.meta.url), { type: "module" });
  engine.onmessage = heard;
  engine.onerror = () => failed("Python did not start.");
  // Safari suspends a page that is left, and a save caught half-way would lock the store.
  addEventListener("pagehide", () => engine.terminate());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  engine.postMessage(document.body.dataset.python);
}

async function open() {
  if (!navigator.serviceWorker || !navigator.locks || !window.WebAssembly) return stop("unable");
  const [kept] = await Promise.all([isKept(), showTotals(), askToInstall()]);
  const ready = kept && navigator.serviceWorker.controller;
  if (!ready) await getReady();
  if ((!ready || !isMidGame()) && (await moveOn())) return location.reload();
  show("opening");
  startEngine();
}

for (const button of document.querySelectorAll("[data-reopen]")) button.onclick = () => location.reload();
part("go-back").onclick = () => goBack().then(() => location.reload());
part("rescue").onclick = async () => saveFile(new File([(await load()).file], "scorebook.sqlite3"));
open().catch((error) => stop(error.name === "QuotaExceededError" ? "no-room" : "broken-off"));
