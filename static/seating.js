// The new-game form: tap a remembered player into the next seat, and see who plays with whom.
const form = document.querySelector("[data-seating]");
const seats = [...form.querySelectorAll(".seats input")];
const known = [...form.querySelectorAll("[data-known] button")];
const sides = form.querySelector("[data-sides]");
const turns = form.querySelector("[data-turns]");
const waiting = new Set(); // picked, with no seat left
const hint = sides.textContent;
const nameIn = (seat) => seat.value.trim();
const seatOf = (chip) => seats.find((seat) => nameIn(seat).toLowerCase() === chip.textContent.toLowerCase());

function offerTurns() {
  for (const chip of waiting) {
    const free = seats.find((seat) => !nameIn(seat));
    if (free && !seatOf(chip)) free.value = chip.textContent;
    if (seatOf(chip)) waiting.delete(chip);
  }
  for (const each of turns.querySelectorAll("input")) each.remove();
  for (const chip of waiting) turns.append(Object.assign(document.createElement("input"), { type: "hidden", name: "who", value: chip.textContent }));
  turns.querySelector("b").textContent = seats.length + waiting.size;
  turns.hidden = !waiting.size;
  for (const each of form.querySelectorAll(".seated, [data-dealing], details")) each.hidden = waiting.size > 0;
}

function redraw() {
  if (turns) offerTurns();
  const ready = seats.every(nameIn);
  const teams = [...form.querySelectorAll("[name^=start-]")].map((total, side) => {
    const team = seats.filter((seat) => Number(seat.dataset.side) === side).map(nameIn).join(" & ");
    total.labels[0].textContent = ready ? team : `Side ${side + 1}`;
    return team;
  });
  sides.textContent = ready ? teams.join(" against ") : hint;
  form.querySelector(".dealers").classList.toggle("ready", ready);
  for (const chip of known) {
    const seat = seatOf(chip);
    chip.setAttribute("aria-pressed", Boolean(seat) || waiting.has(chip));
    chip.className = seat && !waiting.size ? `side${seat.dataset.side}` : "";
  }
  seats.forEach((seat, n) => {
    const deals = form.elements.dealer[n];
    deals.textContent = `${nameIn(seat) || seat.placeholder} deals`;
    const letters = Math.min(Math.max(nameIn(seat).length, 4), 12);
    for (const each of [seat, deals]) each.className = `${each.className.replace(/ letters\d+/, "")} letters${letters}`;
  });
}

for (const chip of known) {
  chip.addEventListener("click", () => {
    const [held, free] = [seatOf(chip), seats.find((seat) => !nameIn(seat))];
    if (held) held.value = "";
    else if (free) free.value = chip.textContent;
    else if (turns && !waiting.delete(chip)) waiting.add(chip);
    redraw();
    if (waiting.size) turns.scrollIntoView({ block: "nearest" });
  });
}

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  const next = seats.includes(event.target) && seats[seats.indexOf(event.target) + 1];
  if (next) next.focus();
  else event.target.blur();
});
form.addEventListener("input", redraw);
addEventListener("pageshow", redraw);
form.querySelector("[data-known]").hidden = !known.length;
redraw();
