// The new-game form: tap a remembered player into the next seat, and see who plays with whom.
const form = document.querySelector("[data-seating]");
const seats = [...form.querySelectorAll(".seats input")];
const known = [...form.querySelectorAll("[data-known] button")];
const sides = form.querySelector("[data-sides]");
const same = (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase();
const seatOf = (chip) => seats.find((seat) => !seat.disabled && same(seat.value, chip.textContent));

function redraw() {
  // For each number of players that the rules allow, the seats on each side.
  const tables = JSON.parse(form.elements.rules.selectedOptions[0].dataset.tables);
  const sizes = Object.keys(tables).map(Number);
  seats.forEach((seat, n) => (seat.disabled = seat.hidden = n >= Math.max(...sizes)));
  const taken = seats.filter((seat) => !seat.disabled && seat.value.trim());
  const teams = tables[taken.length]?.map((side) => side.map((n) => taken[n].value.trim()).join(" & "));
  sides.textContent = teams?.join(" against ") ?? form.elements.rules.selectedOptions[0].dataset.hint;
  for (const chip of known) chip.setAttribute("aria-pressed", Boolean(seatOf(chip)));
  form.elements.dealer.forEach((button, n) => {
    button.textContent = `${seats[n].value.trim() || seats[n].placeholder} deals`;
    button.hidden = seats[n].disabled || (Boolean(teams) && !taken.includes(seats[n]));
    button.classList.toggle("strong", Boolean(teams));
  });
  form.querySelectorAll("[name^=start-]").forEach((total, side) => {
    total.labels[0].textContent = teams?.[side] ?? `Side ${side + 1}`;
    total.parentElement.hidden = side >= (teams ?? tables[Math.max(...sizes)]).length;
  });
}

for (const chip of known) {
  chip.addEventListener("click", () => {
    const [held, free] = [seatOf(chip), seats.find((seat) => !seat.disabled && !seat.value.trim())];
    if (held) held.value = "";
    else if (free) free.value = chip.textContent;
    redraw();
  });
}

// Enter would otherwise press the first dealer's button.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  const next = seats.includes(event.target) && seats[seats.indexOf(event.target) + 1];
  if (next && !next.disabled) next.focus();
  else event.target.blur();
});
form.addEventListener("input", redraw);
addEventListener("pageshow", redraw);
form.querySelector("[data-known]").hidden = !known.length;
redraw();
