// Says when another phone has moved the step on, so that a tap meant for the old one answers nothing.
import { screen, show, tell } from "./screen.js";

const DEAF = 2000;
const READING = 15000;
let announced = -Infinity;

const asked = () => [screen().dataset.step, ...[...document.getElementsByName("seen")].map((each) => each.value)].join();

function cover() {
  const left = announced + DEAF - performance.now();
  if (left <= 0) return;
  const settling = screen().querySelector(".settling") ?? screen().appendChild(document.createElement("div"));
  settling.className = "settling";
  settling.style.animationDuration = `${left}ms`;
}

// Undo names the latest change, unless that was itself an undo.
function latest() {
  const undo = screen().querySelector("[action$='/undo']");
  if (undo?.elements.value.value !== screen().dataset.version) return "Another phone has changed the game.";
  const hand = undo.querySelector("[data-hand]")?.dataset.hand;
  return `From another phone: ${undo.textContent.replace("Undo", "").trim()}${hand ? ` in hand ${hand}` : ""}`;
}

export function announce(news) {
  tell(news, DEAF + 1000);
  announced = performance.now();
  cover();
}

export function showTheirs(page, unsent) {
  const [was, { version, game }, refusal] = [asked(), screen().dataset, screen().querySelector(".alert")];
  if (refusal) {
    refusal.since ??= performance.now();
    if (performance.now() - refusal.since < READING) page.querySelector("main").prepend(refusal);
  }
  show(page, true);
  // Two people may answer different questions at once, and neither need wait.
  const sameQuestion = document.getElementById("question") && asked() === was;
  if (unsent) announce(`Your ${unsent} was not sent. ${latest()}`);
  else if (game && version && !sameQuestion) announce(latest());
  else cover();
}
