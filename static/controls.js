// The few controls that need a script: the keys, Print, pickers, speech, and the phone's own date.
import { request, screen } from "./screen.js";

export function prepare() {
  for (const each of document.querySelectorAll("[data-key], [data-unfold], [data-print]")) each.hidden = false;
  document.querySelector("[data-keypad]")?.setAttribute("inputmode", "none");
}

// The server says what the number would mean. A reply to an earlier number is dropped.
async function readBack({ form, value }) {
  const meaning = form.querySelector("#meaning");
  meaning.textContent = "";
  const query = new URLSearchParams({ hand: form.elements.hand.value, fact: form.elements.fact.value, value });
  if (form.elements.draft) query.set("draft", form.elements.draft.value);
  const reply = await request(`${screen().dataset.game}/meaning?${query}`);
  if (reply.ok && form.elements.value.value === value) meaning.textContent = reply.text;
}

// Only a refused number comes in the box. Once it is changed, the refusal no longer applies.
function edited(box) {
  box.defaultValue = "";
  screen().querySelector(".alert")?.remove();
  readBack(box);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const unfold = target.closest("[data-unfold]");
  if (unfold) unfold.ariaExpanded = unfold.ariaExpanded !== "true";
  const key = target.closest("[data-key]");
  if (!key) return;
  const box = document.querySelector("[data-keypad]");
  const afresh = box.defaultValue && key.value !== "+";
  box.value = key.value ? (afresh ? "" : box.value) + key.value : box.value.slice(0, -1);
  box.scrollLeft = box.scrollWidth;
  edited(box);
});

document.addEventListener("input", ({ target }) => target.matches("[data-keypad]") && edited(target));
document.addEventListener("change", ({ target }) => target.form?.matches("[data-auto]") && target.form.requestSubmit());

if ("speaks" in document.documentElement.dataset && window.speechSynthesis) {
  const say = (words) => speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en" }));
  let said = screen().dataset.say;
  // An iPhone speaks only once a touch has made it speak.
  document.addEventListener("touchend", () => say(""), { once: true });
  document.addEventListener("screen", () => {
    const words = screen().dataset.say;
    if (words && words !== said) say((said = words));
  });
}

// Fetches the paper version of a screen that came without it. Printing cannot wait for a promise.
addEventListener("beforeprint", () => {
  const screen = document.querySelector("[data-prints]");
  if (!screen || screen.querySelector(".paper")) return;
  const whole = new XMLHttpRequest();
  whole.open("GET", screen.dataset.prints, false);
  whole.send();
  const papers = new DOMParser().parseFromString(whole.responseText, "text/html").querySelectorAll(".paper");
  screen.append(...papers);
  screen.classList.toggle("has-paper", papers.length > 0);
});

document.addEventListener("submit", ({ target: { elements } }) => {
  const now = new Date();
  if (elements.now) elements.now.value = new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
});
