// The new-game form: tap a remembered player into the next seat, and see who plays with whom.
const form = document.querySelector("[data-seating]");
const seats = [...form.querySelectorAll(".seats input")];
const chips = [...form.querySelectorAll("[data-known] button")];
const matchup = form.querySelector("[data-sides]");
const takeTurns = form.querySelector("[data-turns]");
const seatingHint = matchup.textContent;
const unseated = new Set(); // the chips that were tapped with no seat left

const getName = (seat) => seat.value.trim();
const getChipName = (chip) => chip.textContent.trim();
const findEmptySeat = () => seats.find((seat) => !getName(seat));

function findSeat(chip) {
  return seats.find((seat) => getName(seat).toLowerCase() === getChipName(chip).toLowerCase());
}

function seatWaitingPlayers() {
  for (const chip of unseated) {
    const emptySeat = findEmptySeat();
    if (emptySeat && !findSeat(chip)) emptySeat.value = getChipName(chip);
    if (findSeat(chip)) unseated.delete(chip);
  }
}

function drawTakeTurns() {
  for (const input of takeTurns.querySelectorAll("input")) input.remove();
  for (const chip of unseated) {
    const input = takeTurns.appendChild(document.createElement("input"));
    Object.assign(input, { type: "hidden", name: "who", value: getChipName(chip) });
  }
  takeTurns.querySelector("b").textContent = seats.length + unseated.size;
  takeTurns.hidden = !unseated.size;
  for (const part of form.querySelectorAll(".seated, [data-dealing], details")) {
    part.hidden = unseated.size > 0;
  }
}

function drawTeams() {
  const isFull = seats.every(getName);
  const teams = [...form.querySelectorAll("[name^=start-]")].map((total, side) => {
    const team = seats.filter((seat) => Number(seat.dataset.side) === side).map(getName).join(
      " & ",
    );
    total.labels[0].textContent = isFull ? team : `Team ${side + 1}`;
    return team;
  });
  matchup.textContent = isFull ? teams.join(" against ") : seatingHint;
  form.querySelector(".dealers").classList.toggle("ready", isFull);
}

function drawChips() {
  for (const chip of chips) {
    const seat = findSeat(chip);
    chip.setAttribute("aria-pressed", Boolean(seat) || unseated.has(chip));
    chip.className = seat && !unseated.size ? `side${seat.dataset.side}` : "";
  }
}

function drawNames() {
  seats.forEach((seat, index) => {
    const startButton = form.elements.dealer[index];
    startButton.querySelector("[data-name]").textContent = getName(seat) || `Player ${index + 1}`;
    const letters = Math.min(Math.max(getName(seat).length, 4), 12);
    for (const control of [seat, startButton]) control.style.setProperty("--letters", letters);
  });
  const hasLongName = seats.some((seat) => getName(seat).length > 8);
  form.querySelector(".seats").classList.toggle("with-long-names", hasLongName);
}

function drawForm() {
  seatWaitingPlayers();
  if (takeTurns) drawTakeTurns();
  drawTeams();
  drawChips();
  drawNames();
}

function togglePlayer(chip) {
  const seat = findSeat(chip);
  const emptySeat = findEmptySeat();
  if (seat) seat.value = "";
  else if (emptySeat) emptySeat.value = getChipName(chip);
  else if (takeTurns && !unseated.delete(chip)) unseated.add(chip);
  drawForm();
  if (unseated.size) takeTurns.scrollIntoView({ block: "nearest" });
}

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  const nextSeat = seats.includes(event.target) && seats[seats.indexOf(event.target) + 1];
  if (nextSeat) nextSeat.focus();
  else event.target.blur();
});
for (const chip of chips) chip.addEventListener("click", () => togglePlayer(chip));
form.addEventListener("input", drawForm);
addEventListener("pageshow", drawForm);
form.querySelector("[data-known]").hidden = !chips.length;
drawForm();
