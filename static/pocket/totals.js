// The last totals, which show while Python starts. They are read from the game's own page.
import { readRecord, writeRecord } from "./store.js";

let lastTotals; // not in localStorage, which is seconds behind when a browser is killed

export const isMidGame = () => Boolean(lastTotals?.playing);

function storeTotals(totals) {
  if (JSON.stringify(totals) === JSON.stringify(lastTotals)) return;
  lastTotals = totals;
  writeRecord("totals", totals).catch(() => {});
}

export function recordTotals(page) {
  const sides = [...page.querySelectorAll(".scores .side")].map((side) => [
    side.querySelector(".name").textContent,
    side.querySelector("b").textContent,
  ]);
  const { game } = page.getElementById("screen").dataset;
  const playing = !page.querySelector(".game-over");
  if (isMidGame() && !playing && game !== lastTotals.game) return; // only a look at an old game
  if (sides.length) {
    const progress = page.querySelector(".progress span").textContent;
    storeTotals({ game, sides, large: page.documentElement.className, playing, progress });
  } else if (isMidGame() && page.querySelector(".home") && !page.querySelector(".game-card")) {
    storeTotals({});
  }
}

function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export async function showLastTotals() {
  lastTotals = await readRecord("totals").catch(() => {});
  const { sides = [], progress = "", large = "" } = lastTotals ?? {};
  const board = document.getElementById("totals");
  document.documentElement.className = large;
  document.getElementById("progress").textContent = progress;
  board.classList.add(`of${sides.length}`);
  sides.forEach(([name, total], side) => {
    const longestWord = Math.max(...name.split(" ").map((word) => word.length));
    const letters = Math.min(Math.max(longestWord, 4), 12);
    const label = createElement("span", `fitted letters${letters}`, name);
    board.append(createElement("span", `side${side}`, label, " ", createElement("b", "", total)));
  });
}
