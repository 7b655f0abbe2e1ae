// The Print buttons, and the paper version of a screen that was swapped in without it.
import { formatDates } from "./dates.js";

// Fetches it synchronously, because printing cannot wait for a promise. Such a request may bypass
// a service worker, so the pocket edition, whose pages are in a frame, has pocket/printing.js.
function loadPaper() {
  const screen = document.querySelector("[data-prints]");
  if (frameElement || !screen || screen.querySelector(".paper")) return;
  const request = new XMLHttpRequest();
  request.open("GET", screen.dataset.prints, false);
  request.send();
  const page = new DOMParser().parseFromString(request.responseText, "text/html");
  const papers = page.querySelectorAll(".paper");
  screen.append(...papers);
  screen.classList.toggle("has-paper", papers.length > 0);
  formatDates();
}

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
addEventListener("beforeprint", loadPaper);
