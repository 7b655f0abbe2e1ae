// The last totals, which show while Python starts. They are read off the game's own page.
import { keepNote, note } from "./store.js";

let last; // not in localStorage, which is seconds behind when a browser is killed

export const isMidGame = () => Boolean(last?.playing);

function keep(totals) {
  if (JSON.stringify(totals) !== JSON.stringify(last)) keepNote("totals", (last = totals)).catch(() => {});
}

export function noteTotals(page) {
  const sides = [...page.querySelectorAll(".scores .side")].map((side) => [".name", "b"].map((part) => side.querySelector(part).textContent));
  const [large, playing, { game }] = [page.documentElement.className, !page.querySelector(".game-over"), page.getElementById("screen").dataset];
  if (isMidGame() && !playing && game !== last.game) return; // only a look at an old game
  if (sides.length) keep({ game, sides, large, playing, progress: page.querySelector(".progress span").textContent });
  else if (isMidGame() && page.querySelector(".home:not(:has(.game-card))")) keep({});
}

export async function showTotals() {
  last = await note("totals").catch(() => {});
  const { sides = [], progress = "", large = "" } = last ?? {};
  const board = document.getElementById("totals");
  document.documentElement.className = large;
  document.getElementById("progress").textContent = progress;
  board.classList.add(`of${sides.length}`);
  sides.forEach(([name, total], side) => {
    const cell = board.appendChild(Object.assign(document.createElement("span"), { className: `side${side}` }));
    const letters = Math.min(Math.max(...name.split(" ").map((word) => word.length), 4), 12);
    const names = Object.assign(document.createElement("span"), { className: `fitted letters${letters}`, textContent: name });
    cell.append(names, " ", Object.assign(document.createElement("b"), { textContent: total }));
  });
}
