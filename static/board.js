// What does not fit the board runs on in columns to the right. This shows them in turn, by the clock.
const SECONDS = 8;

function turn() {
  for (const part of document.querySelectorAll(".turns")) {
    const step = part.getBoundingClientRect().width + parseFloat(getComputedStyle(part).columnGap);
    const pages = Math.ceil((part.scrollWidth - 2) / step);
    const page = Math.floor(Date.now() / 1000 / SECONDS) % pages;
    part.style.overflow = "hidden";
    part.scrollLeft = page * step;
    part.parentElement.querySelector("[data-turn]").textContent = pages > 1 ? `${page + 1} of ${pages}` : "";
  }
}

turn();
setInterval(turn, 500);
document.addEventListener("screen", turn);
