// Keeps the second half of a double tap off a screen that has only just appeared.
import { tabStorage } from "./storage.js";

const SCREEN_MS = 400; // as in base.css, which guards a page as it loads
const SPOT_MS = 750; // the very spot that was tapped stays covered longer, for a slow double tap
const RECENT_MS = 1000;
const COVERED = { visibility: ["visible", "visible"] };
const screenGuard = document.getElementById("tap-guard");
const spotGuard = document.getElementById("spot-guard");
let lastTap = tabStorage.read("lastTap");
let spotAnimation;

export const guardScreen = (ms) => screenGuard.animate(COVERED, ms);

export function guardNewScreen() {
  guardScreen(SCREEN_MS);
  guardTappedSpot();
}

function guardTappedSpot() {
  if (!lastTap || Date.now() - lastTap.time > RECENT_MS) return;
  spotGuard.style.transform = `translate(${lastTap.x}px, ${lastTap.y}px)`;
  spotAnimation = spotGuard.animate(COVERED, SPOT_MS);
}

document.addEventListener("pointerup", ({ target, clientX, clientY }) => {
  if (!target.closest("a, button, label")) return;
  lastTap = { x: clientX, y: clientY, time: Date.now() };
  spotAnimation?.cancel(); // after a tap elsewhere, the next is no double tap
});

addEventListener("pagehide", () => tabStorage.write("lastTap", lastTap));
guardTappedSpot();
