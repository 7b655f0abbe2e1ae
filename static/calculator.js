// Selection shows at once and stays on this phone. The server does all the counting.
import { getSubmitter } from "./forms.js";
import { OFFLINE_MESSAGE, parseReply, sendRequest, SERVER_ERROR, showProblem, sleep } from "./request.js";
import { getScreen, navigationType, restoreFocus } from "./screen.js";
import { phoneStorage } from "./storage.js";
import { guardNewScreen } from "./tap_guard.js";

const form = document.querySelector("[data-calculator]");
const { calculator: deal, table, most, tiles } = form.dataset;
const listOf = { card: form.elements.cards, tile: form.elements.tiles };
const picked = (kind) => listOf[kind].value.split(" ").filter(Boolean);
const anyPicked = () => listOf.card.value || listOf.tile.value;
const seats = [...document.querySelectorAll(".whose [name=seat]")];
const pickUp = form.querySelector(".pick-up");
const seatOf = (name) => seats.find((seat) => seat.dataset.name === name);
const holder = () => seats.find((seat) => seat.value === form.elements.holder.value).dataset.name;
let latest = 0;
let asking = false;
let chosen = {}; // trump and the bids, whose fields the server redraws and may leave out

// `hands` has this deal's picks by player, or under "" with no name. `open` is the one face up.
// `last` is who named themselves last, and `shared` the game in which the phone changed hands.
const saved = phoneStorage.read("picks") ?? {};
const memory = saved.deal === deal ? saved : { deal, last: saved.last, shared: saved.shared };
const hands = new Map(memory.hands);
const save = () => phoneStorage.write("picks", { ...memory, hands: [...hands] });

function draw() {
  for (const button of form.querySelectorAll("[data-limit]")) {
    const count = picked(button.name).filter((each) => each === button.value).length;
    button.setAttribute("aria-pressed", count > 0);
    button.lastElementChild.textContent = count > 1 ? `×${count}` : "✓".repeat(count);
  }
  document.querySelector("[data-held]").textContent = picked("card").length;
}

async function recount() {
  if (!form.isConnected) return;
  const mine = ++latest;
  getScreen().dataset.waiting = "";
  const body = new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...chosen });
  const reply = await sendRequest(location.href, { body });
  if (mine !== latest || "sending" in getScreen().dataset) return;
  if (!reply.ok) {
    showProblem(parseReply(reply).querySelector(".alert")?.textContent ?? OFFLINE_MESSAGE);
    if (reply.status === SERVER_ERROR) return;
    await sleep(1000);
    return mine === latest && recount();
  }
  const [page, focused] = [parseReply(reply), document.activeElement];
  const fresh = page.querySelector("[data-calculator]").dataset;
  if (fresh.calculator !== deal || fresh.tiles !== tiles) return location.reload();
  for (const part of document.querySelectorAll("[data-part]")) {
    part.replaceChildren(...page.getElementById(part.id).childNodes);
  }
  if (!focused.isConnected) restoreFocus(focused);
  // Not before now: until this reply, the page still held the last player's melds.
  if (page.querySelector("[data-asking]")) ask();
  else if (!asking) cover(false);
  delete getScreen().dataset.waiting;
  showProblem("");
}

function changed() {
  const { cards, tiles, mode } = Object.fromEntries(new FormData(form));
  if (cards || tiles) {
    hands.set(holder(), { cards, tiles, mode, ...chosen });
    memory.open = holder();
    pickUp.hidden = true;
  } else if (memory.open === holder()) hands.delete(holder());
  save();
  draw();
  recount();
}

function cover(covered) {
  if (covered === "asking" in getScreen().dataset) return;
  getScreen().toggleAttribute("data-asking", covered);
  guardNewScreen();
  getScreen().querySelector(covered ? ".whose h2" : "h1").focus({ preventScroll: true });
}

function ask() {
  asking = true;
  delete memory.open;
  save();
  for (const seat of seats) {
    const { name } = seat.dataset;
    if (name) seat.lastElementChild.textContent = hands.has(name) ? "cards kept" : name === memory.last ? "last here" : "";
    else seat.hidden = !hands.has(name);
  }
  cover(true);
}

function open(name, mode) {
  const { cards = "", tiles = "", trump = "", partner = "", high = "", ...kept } = hands.get(name) ?? {};
  [listOf.card.value, listOf.tile.value, form.elements.holder.value] = [cards, tiles, seatOf(name).value];
  if (form.elements.mode.value !== "bid" && kept.mode) mode ??= kept.mode === "tiles" ? "tiles" : "cards";
  if (mode) form.elements.mode.value = mode;
  [asking, pickUp.hidden, memory.open] = [false, true, name];
  chosen = { trump, partner, high };
  save();
  draw();
  recount();
}

function claim({ dataset: { name } }) {
  // Cards picked just now with no name go to whoever claims them.
  if (name && !holder() && anyPicked() && !hands.has(name)) {
    hands.set(name, hands.get(""));
    hands.delete("");
  }
  if (name && seatOf(memory.last) && name !== memory.last) memory.shared = table;
  if (name) memory.last = name;
  open(name);
}

function pick({ name: kind, value, dataset }) {
  const others = picked(kind).filter((each) => each !== value);
  const count = picked(kind).length - others.length;
  const full = kind === "card" && picked(kind).length >= Number(most);
  if (full && !count) return showProblem(`A hand holds only ${most} cards.`);
  const next = full || count >= Number(dataset.limit) ? 0 : count + 1;
  listOf[kind].value = [...others, ...Array(next).fill(value)].join(" ");
  changed();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = getSubmitter(form);
  if (button?.dataset.limit) pick(button);
  if (button?.name === "whose") ask();
  if (button?.name === "seat") claim(button);
  if (button?.name === "clear") {
    hands.delete(holder());
    open(holder());
  }
});
document.addEventListener("change", ({ target }) => {
  if (target.form !== form) return;
  if (target.name !== "mode") chosen[target.name] = target.value;
  changed();
});
document.addEventListener("gamechanged", () => recount());
document.addEventListener("submit", ({ target }) => {
  if (!("sending" in getScreen().dataset && target.closest("[data-spends]"))) return;
  if (memory.open === holder()) hands.delete(holder());
  if (holder() && holder() !== getSubmitter(target).dataset.for) memory.shared = table;
  save();
});
// Back may bring this very page to the next player.
addEventListener("pagehide", ({ persisted }) => persisted && anyPicked() && ask());

// The phone cannot tell who has picked it up, so kept cards come face up only on a reload.
if (navigationType === "reload" && seatOf(memory.open)) open(memory.open, hands.get(memory.open)?.mode);
else if (!hands.size && memory.shared !== table && seatOf(memory.last)) open(memory.last);
else if ("asking" in getScreen().dataset || (hands.size && !table)) ask();
else {
  pickUp.hidden = !hands.size;
  delete memory.open;
  save();
}
