// Says when another phone has moved the step on, so that a tap meant for the old one answers nothing.
import { showNews } from "./request.js";
import { getScreen, showScreen } from "./screen.js";
import { guardScreen } from "./tap_guard.js";

const GUARD_MS = 2000;
const READING_MS = 15000;

// Returns the step, with the answers that a tap on it would replace.
function getQuestionState() {
  const seen = [...document.getElementsByName("seen")].map((input) => input.value);
  return [getScreen().dataset.step, ...seen].join();
}

// Undo names the latest change, unless that was itself an undo.
function describeLatestChange() {
  const undo = getScreen().querySelector("[action$='/undo']");
  if (undo?.elements.value.value !== getScreen().dataset.version) {
    return "Another phone has changed the game.";
  }
  const hand = undo.querySelector("[data-hand]")?.dataset.hand;
  const change = undo.textContent.replace("Undo", "").trim();
  return `Another phone entered: ${change}${hand ? ` in hand ${hand}` : ""}`;
}

// Moves a message to the new page, unless there has been time to read it.
function keepUnreadAlert(page) {
  const alert = getScreen().querySelector(".alert");
  if (!alert) return;
  alert.shownSince ??= performance.now();
  const isUnread = performance.now() - alert.shownSince < READING_MS;
  if (isUnread) page.querySelector("main").prepend(alert);
}

export function announceUpdate(news) {
  showNews(news, GUARD_MS + 1000);
  guardScreen(GUARD_MS);
}

export function showUpdate(page, unsentNumber) {
  const stateBefore = getQuestionState();
  const { version, game } = getScreen().dataset;
  keepUnreadAlert(page);
  showScreen(page, { keepPlace: true });
  // Two people may answer different questions at once, and neither need wait.
  const isSameQuestion = document.getElementById("question") && getQuestionState() === stateBefore;
  if (unsentNumber) announceUpdate(`Your ${unsentNumber} was not sent. ${describeLatestChange()}`);
  else if (game && version && !isSameQuestion) announceUpdate(describeLatestChange());
}
