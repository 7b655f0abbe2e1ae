// The frame that holds the pages, and what a page cannot do from inside one.
import { remind, takeAway } from "./files.js";
import { PAGES } from "./home.js";
import { noteTotals } from "./totals.js";

export const frame = document.querySelector("iframe");
const page = () => frame.contentDocument;
export const isAtHome = () => Boolean(page()?.querySelector("#screen.home"));
let awake;

// So that a reload comes back to the same page.
function mirror() {
  const address = page().URL.slice(PAGES.length).replace(/^\/import.*/, "/export"); // a chosen file does not outlast one
  const hash = address === "/" ? "" : `#${address}`;
  if (hash !== location.hash) history.replaceState(null, "", hash || location.pathname);
}

// Held here because it then outlasts each page. An iPhone grants it only after a touch.
async function stayAwake() {
  const inGame = page().querySelector("[data-poll]") && !page().querySelector(".game-over");
  if (!inGame) return awake?.release();
  if (!awake || awake.released) awake = await navigator.wakeLock?.request("screen").catch(() => null);
}

function changed() {
  mirror();
  noteTotals(page());
  stayAwake();
}

function clicked(event) {
  const link = event.target.closest("a");
  if (link?.matches("[href^='sms:'], [href^='mailto:']")) link.target = "_top";
  if (!link?.hasAttribute("download")) return setTimeout(mirror);
  event.preventDefault();
  takeAway(link);
}

export function showPages(loaded) {
  frame.addEventListener("load", () => {
    if (!page()?.URL.startsWith(PAGES)) return;
    delete frame.dataset.navigationType;
    document.title = page().title;
    page().addEventListener("screen", () => requestAnimationFrame(() => setTimeout(changed)));
    page().addEventListener("change", () => setTimeout(mirror));
    page().addEventListener("click", clicked);
    changed();
    remind(isAtHome());
    loaded();
  });
  document.addEventListener("visibilitychange", () => document.hidden || stayAwake());
  frame.dataset.navigationType = performance.getEntriesByType("navigation")[0]?.type ?? "navigate";
  frame.contentWindow.location.replace(PAGES + (location.hash.startsWith("#/") ? location.hash.slice(1) : "/"));
}

// The browser's own Print would give only as much of the frame as is in sight.
addEventListener("beforeprint", () => {
  const screen = page().getElementById("screen");
  if (!screen) return;
  frame.contentWindow.dispatchEvent(new Event("beforeprint"));
  const rules = [...page().styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const style = Object.assign(document.createElement("style"), { textContent: rules.join("") });
  const copies = [page().querySelector(".sprite"), screen].map((each) => each.cloneNode(true));
  document.getElementById("printout").replaceChildren(style, ...copies);
});
addEventListener("afterprint", () => document.getElementById("printout").replaceChildren());
