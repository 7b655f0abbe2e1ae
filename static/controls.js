// The few controls that need a script: the keypad, Print, pickers, and the phone's own date.
export function prepare() {
  for (const each of document.querySelectorAll("[data-keys], [data-print]")) each.hidden = false;
  document.querySelector("[data-keypad]")?.setAttribute("inputmode", "none");
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const key = target.closest("[data-keys] button");
  if (!key) return;
  const box = document.querySelector("[data-keypad]");
  box.value = key.value ? box.value + key.value : box.value.slice(0, -1);
  box.scrollLeft = box.scrollWidth;
});

document.addEventListener("change", ({ target }) => target.form?.matches("[data-auto]") && target.form.submit());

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
