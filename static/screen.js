// Swaps in the next screen without loading a page, and sends a "screen" event when it has.
import { guardNewScreen } from "./tap_guard.js";

const SCROLLING_BOXES = "main, .latest-rows";
// "navigate", "reload" or "back_forward". The pocket edition tells its frame, which is always new.
export const navigationType = frameElement?.dataset.navigationType ??
  performance.getEntriesByType("navigation")[0]?.type;
// Counts what the person has asked for, so that a reply to an older request can be dropped.
export const actions = { count: 0 };

export const getScreen = () => document.getElementById("screen");
export const isSending = () => "sending" in getScreen().dataset;
export const isWaiting = () => "waiting" in getScreen().dataset;

// Marks a control after a moment, because a quick reply is painted sooner without it.
export const showPressed = (control) => setTimeout(() => control?.classList.add("pressed"), 80);

export function replaceUrl(url) {
  if (new URL(url, location).href !== location.href) history.replaceState(null, "", url);
}

// Gives the focus to the new copy of the control that had it.
function restoreFocus({ name, value }) {
  const copies = name ? [...document.getElementsByName(name)] : [];
  copies.find((copy) => copy.value === value)?.focus({ preventScroll: true });
}

// Shows the screen in a reply. With `keepPlace`, the same step keeps its scroll and focus.
export function showScreen(page, { keepPlace = false } = {}) {
  const screen = page.getElementById("screen");
  if (keepPlace && screen.dataset.step === getScreen().dataset.step) return refreshScreen(screen);
  const wasScrolled = scrollY > 0;
  replaceScreen(screen);
  guardNewScreen();
  if (wasScrolled) scrollTo(0, 0);
  // So that a screen reader says the new question. It can wait until that is painted.
  setTimeout(() => {
    if (screen.contains(document.activeElement)) return;
    screen.querySelector("h1")?.focus({ preventScroll: true });
  }, 150);
}

function refreshScreen(screen) {
  const focused = document.activeElement;
  const pageScroll = scrollY;
  const boxScrolls = [...getScreen().querySelectorAll(SCROLLING_BOXES)].map((box) => box.scrollTop);
  replaceScreen(screen);
  screen.querySelectorAll(SCROLLING_BOXES).forEach((box, index) => {
    if (boxScrolls[index]) box.scrollTo(0, boxScrolls[index]);
  });
  if (pageScroll) scrollTo(0, pageScroll);
  restoreFocus(focused);
}

function replaceScreen(screen) {
  getScreen().replaceWith(screen);
  document.dispatchEvent(new Event("screen"));
}

document.documentElement.classList.add("has-scripts");
