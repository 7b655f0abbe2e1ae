// The pile counter. It adds up the worths that the page gives, so it needs no reply to be right.
import { locate, turn } from "./screen.js";

function addUp(pile) {
  let points = 0;
  for (const each of pile.querySelectorAll("[data-worth]")) points += each.dataset.worth * (each.checked ?? each.value);
  const enter = document.querySelector("[data-pile-total]");
  enter.value = enter.firstElementChild.textContent = points;
  // The address holds the picks, for a reload or another phone's change to draw them again.
  turn.now++;
  locate(`${pile.action}?${new URLSearchParams(new FormData(pile))}`);
}

document.addEventListener("change", ({ target: { form } }) => form?.matches(".pile") && addUp(form));
document.addEventListener("click", ({ target }) => {
  const step = target.closest(".pile [data-by]");
  if (!step) return;
  const count = step.parentElement.querySelector("select");
  count.selectedIndex = Math.min(Math.max(count.selectedIndex + Number(step.dataset.by), 0), count.length - 1);
  addUp(step.form);
});
