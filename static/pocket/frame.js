// The frame that holds the pages, and what a page cannot do from inside one.
import { PAGES } from "./addresses.js";
import { fetchFile, saveFile, shareFile } from "./files.js";
import { fillPrintout, prefetchSheet } from "./printing.js";
import { dismissBackupReminder, showReminders } from "./reminders.js";
import { recordTotals } from "./totals.js";

export const frame = document.querySelector("iframe");
const getPage = () => frame.contentDocument;
export const isAtHome = () => Boolean(getPage()?.querySelector("#screen.home"));
let wakeLock;

// Copies the page's address into the tab's, so that a reload comes back to the same page.
function copyAddress() {
  // A file that is being imported does not outlast a reload.
  const path = getPage().URL.slice(PAGES.length).replace(/^\/import.*/, "/export");
  const hash = path === "/" ? "" : `#${path}`;
  if (hash !== location.hash) history.replaceState(null, "", hash || location.pathname);
}

// Holds the lock here, where it outlasts each page. An iPhone grants it only after a touch.
async function updateWakeLock() {
  const isInGame = getPage().querySelector("[data-poll]") && !getPage().querySelector(".game-over");
  if (!isInGame) return wakeLock?.release();
  if (wakeLock && !wakeLock.released) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

function handleNewScreen() {
  copyAddress();
  recordTotals(getPage());
  updateWakeLock();
  prefetchSheet(getPage());
}

// `share` is the link's data-share. "book" marks a backup of everything.
async function sendFile(url, share) {
  const file = await fetchFile(url);
  if (!file) getPage().location.assign(url); // which shows why
  else if (!share) saveFile(file);
  else if (share === "book") shareFile(file, dismissBackupReminder);
  else shareFile(file);
}

function handleClick(event) {
  const link = event.target.closest("a");
  if (link?.matches("[href^='sms:'], [href^='mailto:']")) link.target = "_top";
  if (!link?.hasAttribute("download")) return setTimeout(copyAddress);
  event.preventDefault();
  sendFile(link.href, link.dataset.share);
}

function watchPage(page) {
  delete frame.dataset.navigationType;
  document.title = page.title;
  // After the new screen is painted, so that a tap does not wait for it.
  page.addEventListener("screen", () => requestAnimationFrame(() => setTimeout(handleNewScreen)));
  page.addEventListener("change", () => setTimeout(copyAddress));
  page.addEventListener("click", handleClick);
  handleNewScreen();
  showReminders({ isAtHome: isAtHome() });
}

export function openPages(onPageLoad) {
  frame.addEventListener("load", () => {
    if (!getPage()?.URL.startsWith(PAGES)) return;
    watchPage(getPage());
    onPageLoad();
  });
  document.addEventListener("visibilitychange", () => document.hidden || updateWakeLock());
  frame.dataset.navigationType = performance.getEntriesByType("navigation")[0]?.type ?? "navigate";
  const path = location.hash.startsWith("#/") ? location.hash.slice(1) : "/";
  frame.contentWindow.location.replace(PAGES + path);
}

addEventListener("beforeprint", () => fillPrintout(getPage()));
document.getElementById("back-up").addEventListener("click", () => {
  sendFile(`${PAGES}/export.json`, "book");
});
