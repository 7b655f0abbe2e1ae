// The lists of names to check: finds a name, counts those chosen, and pairs two that are tapped.
const form = document.querySelector("[data-attendance]");
const { names, partners } = form.elements;
const search = form.querySelector("[data-search]");
const choices = [...form.querySelectorAll(".name-choices label")];
const knownPlayers = [...form.querySelectorAll("[data-known] label")];
let firstOfPair;

const normalize = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const getName = (choice) => choice.textContent.trim();
const isInPairs = () => form.matches(".in-pairs");
const listTypedLines = () => names?.value.split("\n").filter(normalize) ?? [];

// Returns the index of the typed line that pairs a player with someone, or -1.
function findPairIndex(choice) {
  const name = normalize(getName(choice).replace(/\s*&\s*/g, "&"));
  return listTypedLines().map((line) => normalize(line.replace(/\s*&\s*/g, "&"))).findIndex(
    (line) => line.startsWith(`${name}&`) || line.endsWith(`&${name}`),
  );
}

function describeCount() {
  const typed = listTypedLines().length;
  const checked = choices.filter((choice) => choice.control.checked);
  if (!isInPairs()) return `${checked.length} checked${typed ? ", plus those typed" : ""}`;
  if (firstOfPair) return `Now tap ${getName(firstOfPair)}’s partner`;
  const pairs = typed + checked.filter((choice) => !knownPlayers.includes(choice)).length;
  return `${pairs} ${pairs === 1 ? "pair" : "pairs"}`;
}

function render() {
  if (partners) form.classList.toggle("in-pairs", partners.value === "pairs");
  for (const choice of choices) {
    choice.hidden = !normalize(getName(choice)).includes(normalize(search?.value ?? ""));
    choice.classList.toggle("checked", choice.control.checked);
  }
  for (const choice of knownPlayers) {
    const number = isInPairs() ? findPairIndex(choice) + 1 : 0;
    choice.dataset.pair = number || listTypedLines().length + 1;
    choice.classList.toggle("paired", isInPairs() && (choice === firstOfPair || number > 0));
  }
  form.querySelector("[data-count]").textContent = choices.length ? describeCount() : "";
}

// Starts or completes a pair, or splits the one that the player is in.
function togglePartner(choice) {
  const lines = listTypedLines();
  const index = findPairIndex(choice);
  if (index >= 0) lines.splice(index, 1);
  else if (firstOfPair && firstOfPair !== choice) {
    lines.push(`${getName(firstOfPair)} & ${getName(choice)}`);
  }
  names.value = lines.join("\n");
  firstOfPair = index >= 0 || firstOfPair ? null : choice;
}

form.addEventListener("click", (event) => {
  const choice = event.target.closest("label");
  if (!isInPairs() || !knownPlayers.includes(choice)) return;
  event.preventDefault();
  togglePartner(choice);
  if (search) search.value = "";
  render();
});
form.addEventListener("input", ({ target }) => {
  if (search && target.name === "who") search.value = "";
  render();
});
addEventListener("pageshow", render);
if (search) search.hidden = false;
render();
