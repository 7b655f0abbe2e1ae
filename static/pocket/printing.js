// The browser's own Print, which would otherwise give only as much of the frame as is in sight.
const QUIET_MS = 1500;
const printout = document.getElementById("printout");
const sheetPages = new WeakMap(); // each game screen, and the HTML of its score sheet
let timer;

// Fetches a game's score sheet once the taps pause, because printing cannot wait for it.
export function prefetchSheet(page) {
  clearTimeout(timer);
  const screen = page.querySelector("#screen[data-prints]");
  if (!screen || screen.querySelector(".paper")) return;
  timer = setTimeout(async () => {
    const reply = await fetch(screen.dataset.prints);
    if (reply.ok) sheetPages.set(screen, await reply.text());
  }, QUIET_MS);
}

export function fillPrintout(page) {
  const screen = page.getElementById("screen");
  if (!screen) return;
  const copy = screen.cloneNode(true);
  const sheetPage = new DOMParser().parseFromString(sheetPages.get(screen) ?? "", "text/html");
  copy.append(...sheetPage.querySelectorAll(".paper"));
  if (!copy.querySelector(".paper")) copy.classList.remove("has-paper");
  const style = document.createElement("style");
  const rules = [...page.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  style.textContent = rules.map((rule) => rule.cssText).join("");
  printout.replaceChildren(style, page.querySelector(".sprite").cloneNode(true), copy);
}

addEventListener("afterprint", () => printout.replaceChildren());
