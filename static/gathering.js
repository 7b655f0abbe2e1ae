// Ticking who came: finding a name, counting them, and tapping two into a pair.
const form = document.querySelector("[data-gathering]");
const { names } = form.elements;
const search = form.querySelector("[data-search]");
const ticks = [...form.querySelectorAll(".ticks label")];
const known = [...form.querySelectorAll("[data-known] label")];
let first; // of the pair that is being tapped

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const inPairs = () => form.matches(".of-pairs") || form.elements.partners?.value === "pairs";
const lines = () => names?.value.split("\n").filter(plain) ?? [];
const partners = (line) => line.split("&").map(plain);
const lineOf = (tick) => lines().find((line) => partners(line).includes(plain(tick.textContent)));

function redraw() {
  for (const tick of ticks) tick.hidden = !plain(tick.textContent).includes(plain(search?.value ?? ""));
  const listed = inPairs() ? lines().map(partners) : [];
  for (const tick of known) {
    const number = listed.findIndex((pair) => pair.includes(plain(tick.textContent))) + 1;
    tick.dataset.pair = number || listed.length + 1;
    tick.classList.toggle("paired", inPairs() && (tick === first || number > 0));
  }
  const ticked = ticks.filter((tick) => tick.control.checked && !(inPairs() && known.includes(tick))).length;
  const count = inPairs() ? `Pairs: ${ticked + lines().length}` : `${ticked} ticked${lines().length ? ", and those typed" : ""}`;
  form.querySelector("[data-count]").textContent = first && inPairs() ? `${first.textContent} and who?` : ticks.length ? count : "";
}

function pair(tick) {
  const line = lineOf(tick);
  if (line) names.value = lines().filter((each) => each !== line).join("\n");
  else if (first && first !== tick) names.value = [...lines(), `${first.textContent} & ${tick.textContent}`].join("\n");
  first = line || first ? null : tick;
}

form.addEventListener("click", (event) => {
  const tick = event.target.closest("label");
  if (!inPairs() || !known.includes(tick)) return;
  event.preventDefault();
  pair(tick);
  if (search) search.value = "";
  redraw();
});
form.addEventListener("input", ({ target }) => {
  if (search && target.name === "who") search.value = "";
  redraw();
});
addEventListener("pageshow", redraw);
if (search) search.hidden = false;
redraw();
