// The twelve keys for a number, and the choice between them and the grid.
import { sendRequest } from "./request.js";
import { getScreen } from "./screen.js";

const GRID_REMS = 17; // any narrower, and three digits overflow a button

// Shows the grid where all its rows fit, and the keys elsewhere. Where even they do not fit, the
// other answers fold away behind More.
function fitAnswers() {
  const answers = getScreen().querySelector(".numbers");
  if (!answers) return;
  const main = answers.closest("main");
  const isOverflowing = () =>
    main.scrollHeight > main.clientHeight || answers.scrollWidth > answers.clientWidth;
  const box = answers.querySelector("[data-keypad]");
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const mayShowGrid = answers.querySelector(".grid") && !box.value && innerWidth >= GRID_REMS * rem;
  box.inputMode = "none";
  answers.classList.remove("folded");
  answers.classList.toggle("with-keys", !mayShowGrid);
  if (!isOverflowing()) return;
  answers.classList.add("with-keys");
  answers.classList.toggle("folded", isOverflowing());
}

// Asks the server what the number would mean. A reply to an earlier number is dropped.
async function showMeaning({ form, value }) {
  const { hand, fact, draft } = form.elements;
  const meaning = form.querySelector("#meaning");
  meaning.textContent = "";
  const query = new URLSearchParams({ hand: hand.value, fact: fact.value, value });
  if (draft) query.set("draft", draft.value);
  const reply = await sendRequest(`${getScreen().dataset.game}/meaning?${query}`);
  if (reply.ok && form.elements.value.value === value) meaning.textContent = reply.text;
}

// Only a refused number comes in the box. Once it is changed, the refusal no longer applies.
function handleEdit(box) {
  box.defaultValue = "";
  getScreen().querySelector(".alert")?.remove();
  showMeaning(box);
}

function pressKey({ value }) {
  const box = document.querySelector("[data-keypad]");
  const replacesRefused = box.defaultValue && value !== "+";
  box.value = value ? (replacesRefused ? "" : box.value) + value : box.value.slice(0, -1);
  box.scrollLeft = box.scrollWidth;
  handleEdit(box);
}

function toggleOtherAnswers(button) {
  button.setAttribute("aria-expanded", button.closest(".numbers").classList.toggle("expanded"));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-key]")) pressKey(button);
  if (button?.matches(".more")) toggleOtherAnswers(button);
});
document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-keypad]")) handleEdit(target);
});
document.addEventListener("screen", fitAnswers);
addEventListener("resize", fitAnswers);
fitAnswers();
