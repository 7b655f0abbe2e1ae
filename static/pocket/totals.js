// The last totals, which show while Python starts. They are read off the game's own page.
import { recall, remember } from "./home.js";

export const isMidGame = () => Boolean(recall("totals")?.playing);

export function noteTotals(page) {
  const sides = [...page.querySelectorAll(".scores .side")].map((side) => [".name", "b"].map((part) => side.querySelector(part).textContent));
  const large = page.documentElement.className;
  if (sides.length) remember("totals", { sides, large, progress: page.querySelector(".progress span").textContent, playing: !page.querySelector(".the-end") });
  else if (isMidGame() && page.querySelector(".home:not(:has(.carry-on))")) remember("totals", null);
}

export function showTotals() {
  const { sides = [], progress = "", large = "" } = recall("totals") ?? {};
  const board = document.getElementById("totals");
  document.documentElement.className = large;
  document.getElementById("progress").textContent = progress;
  board.classList.add(`of${sides.length}`);
  sides.forEach(([name, total], side) => {
    const cell = board.appendChild(Object.assign(document.createElement("span"), { className: `side${side}` }));
    cell.append(name, " ", Object.assign(document.createElement("b"), { textContent: total }));
  });
}
