// The pile counter. It adds up the values that the page gives, so it needs no reply to be right.
import { actions, replaceUrl } from "./screen.js";

function showTotal(pile) {
  let points = 0;
  for (const field of pile.querySelectorAll("[data-worth]")) {
    points += field.dataset.worth * (field.checked ?? field.value);
  }
  const saveButton = document.querySelector("[data-pile-total]");
  saveButton.value = saveButton.firstElementChild.textContent = points;
  // The address holds the counts, for a reload or another phone's change to draw them again.
  actions.count++;
  replaceUrl(`${pile.action}?${new URLSearchParams(new FormData(pile))}`);
}

function changeCount(button) {
  const count = button.parentElement.querySelector("select");
  const wanted = count.selectedIndex + Number(button.dataset.by);
  count.selectedIndex = Math.min(Math.max(wanted, 0), count.length - 1);
  showTotal(button.form);
}

document.addEventListener("change", ({ target: { form } }) => {
  if (form?.matches(".pile")) showTotal(form);
});
document.addEventListener("click", ({ target }) => {
  const button = target.closest(".pile [data-by]");
  if (button) changeCount(button);
});
