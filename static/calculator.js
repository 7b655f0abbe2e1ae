// The calculator's buttons. It cannot tell who has the phone, so it asks before it shows kept cards.
import {
  findPicks,
  forgetEarlierDeals,
  hasPicks,
  isSameHand,
  keepPicks,
  listOwners,
  NO_GAME,
  swapPicks,
} from "./kept_cards.js";
import { hasStatus, showStatus, takeStatusAction } from "./calculator_status.js";
import {
  acceptDoubtfulCards,
  changePicks,
  clearPicks,
  current,
  form,
  hasDoubtfulCards,
  openPicks,
  recount,
  refreshPage,
  requestCountAt,
  setMode,
  state,
  tapPick,
} from "./picks.js";
import { OFFLINE_MESSAGE, parseReply } from "./request.js";
import { getScreen, isSending } from "./screen.js";
import { tabStorage } from "./storage.js";
import { guardNewScreen } from "./tap_guard.js";

const NOT_FOUND = 404;
const unnamed = { game: state.game, deal: Number(state.deal), hand: Number(state.hand), seat: "" };
const playerButtons = [...form.querySelectorAll(".player")];
const photoInput = document.getElementById("photo");
let isAnswered = true; // once the count arrives, the cards may be shown
let claimant; // the player who is being asked about cards with no name

const getOwner = (button) => ({
  ...unnamed,
  seat: button.value,
  name: button.getAttribute("aria-label"),
});

function showCover(question) {
  if (question === getScreen().dataset.asking) return;
  if (question) getScreen().dataset.asking = question;
  else delete getScreen().dataset.asking;
  guardNewScreen();
  getScreen().querySelector(question ? `.${question} h2` : "h1").focus({ preventScroll: true });
}

// Outside a game's hand, the cards of the latest game's deal are offered as well.
function listKeptOwners() {
  const owners = listOwners();
  const latest = state.game
    ? unnamed
    : owners.find(({ game, hand, deal }) => game && hand === deal);
  return owners.filter((owner) =>
    isSameHand(owner, unnamed) || (latest && isSameHand(owner, latest))
  );
}

function drawKeptButtons() {
  form.querySelectorAll("[name=kept]").forEach((button) => button.remove());
  for (const owner of listKeptOwners()) {
    const button = Object.assign(document.createElement("button"), { name: "kept" });
    button.value = JSON.stringify(owner);
    const unnamedLabel = isSameHand(owner, unnamed) ? "my cards" : "the cards with no name";
    button.textContent = `Show ${owner.name ? `${owner.name}’s cards` : unnamedLabel}`;
    form.elements.fresh.before(button);
  }
}

function ask(question) {
  isAnswered = false;
  showStatus("");
  for (const button of playerButtons) {
    button.querySelector("em").hidden = !findPicks(getOwner(button));
    button.hidden = button.name === "holder" && button.value === current.owner?.seat;
  }
  if (playerButtons.length) {
    form.querySelector("[value=move]").hidden = !(current.owner?.seat && hasPicks(current.picks));
    form.elements.cancel.hidden = current.owner !== unnamed;
  } else drawKeptButtons();
  showCover(question);
}

function openCards(owner) {
  isAnswered = true;
  openPicks(owner, findPicks(owner));
  if (owner.name && !playerButtons.length) showStatus(`These are ${owner.name}’s cards.`);
}

function choosePlayer(owner) {
  const hasUnnamedCards = findPicks(unnamed) && !findPicks(owner);
  if (!hasUnnamedCards) return openCards(owner);
  if (current.owner === unnamed) return moveCards(unnamed, owner); // they were just on the screen
  claimant = owner;
  form.querySelector(".claim h2 span").textContent = owner.name;
  ask("claim");
}

function moveCards(from, to) {
  const swap = findPicks(to) ? ` The cards kept for ${to.name} moved to ${from.name}.` : "";
  swapPicks(from, to);
  openCards(to);
  if (from.name) showStatus(`Moved from ${from.name} to ${to.name}.${swap}`);
}

function clearCards() {
  const picks = { ...current.picks };
  if (hasPicks(picks)) showStatus("Cleared.", "Undo clear", () => openPicks(current.owner, picks));
  clearPicks();
}

function explainDoubtMarks() {
  if (hasStatus() || getScreen().dataset.mode !== "cards" || !hasDoubtfulCards()) return;
  showStatus("Not sure of the cards marked “?”.", "Keep them", acceptDoubtfulCards);
}

const BUTTON_ACTIONS = {
  card: tapPick,
  meld: tapPick,
  trump: ({ value }) => changePicks({ trump: value }),
  suit: ({ value }) => changePicks({ suit: value }),
  passed: ({ value }) => recount({ passed: value }),
  mode({ value }) {
    setMode(value);
    changePicks({});
  },
  clear: clearCards,
  news: (_button, action) => action?.(),
  question: ({ value }) => ask(value),
  seat: (button) => choosePlayer(getOwner(button)),
  holder: (button) => moveCards(current.owner, getOwner(button)),
  claim: ({ value }) => (value === "yes" ? moveCards(unnamed, claimant) : openCards(claimant)),
  kept: ({ value }) => openCards(JSON.parse(value)),
  fresh() {
    openCards(unnamed);
    clearCards();
  },
  cancel() {
    if (getScreen().dataset.mode === "bid") setMode("cards");
    openCards(unnamed);
  },
};

// Other rules need another deck, so the page is loaded again. The same person still has the phone.
function changeRules(rules) {
  const link = form.appendChild(document.createElement("a"));
  link.href = `?${new URLSearchParams({ rules, mode: getScreen().dataset.mode })}`;
  tabStorage.write("rulesChange", { owner: current.owner, search: link.search });
  link.click();
  link.remove();
}

// The code for photos is fetched only once there is one.
function readPhoto() {
  const [[file], { owner }] = [photoInput.files, current];
  photoInput.value = "";
  if (!file) return;
  import("./photo.js").then(
    ({ pickFromPhoto }) => pickFromPhoto(file, owner, photoInput.dataset),
    () => showStatus(OFFLINE_MESSAGE, "Reload the page", () => location.reload()),
  );
}

// Drops the latest game's cards if it has gone on to another deal, which only the server knows.
async function forgetFinishedDeal() {
  const game = listKeptOwners().find((owner) => owner.game)?.game;
  if (!game) return;
  getScreen().dataset.waiting = "";
  const reply = await requestCountAt(`${location.pathname}?game=${game}`, { count_only: "" });
  const deal = parseReply(reply).getElementById("state")?.dataset.deal;
  if (deal || reply.status === NOT_FOUND) forgetEarlierDeals(game, Number(deal ?? Infinity));
  if (isAnswered) return;
  if (!listKeptOwners().length) return openCards(unnamed);
  drawKeptButtons();
  delete getScreen().dataset.waiting;
}

function start() {
  const rulesChange = tabStorage.read("rulesChange");
  tabStorage.remove("rulesChange");
  if (rulesChange?.search === location.search) return openCards(rulesChange.owner);
  if (state.game) forgetEarlierDeals(state.game, unnamed.deal);
  // Cards picked from the home page join the deal in play, and so end with it.
  const isInPlay = playerButtons.length && state.hand === state.deal;
  if (isInPlay && findPicks(NO_GAME) && !findPicks(unnamed)) swapPicks(NO_GAME, unnamed);
  if (!state.question && !listKeptOwners().length) return void (current.owner = unnamed);
  ask("whose");
  if (!state.game) forgetFinishedDeal();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.form !== form) return;
  event.preventDefault();
  BUTTON_ACTIONS[button.name](button, takeStatusAction());
  explainDoubtMarks();
});

document.addEventListener("change", ({ target: { form: owner, name, value } }) => {
  if (owner !== form) return;
  if (name === "rules") changeRules(value);
  else if (!name) readPhoto();
  else changePicks({ [name]: value });
});

// The cover stays until now, because the page still held the last player's melds.
form.addEventListener("counted", () => {
  if (isAnswered && state.question) ask(state.question);
  else if (isAnswered) showCover(undefined);
});

document.addEventListener("gamechanged", refreshPage);

// The cards are kept until the server has taken their meld.
document.addEventListener("submit", ({ target }) => {
  if (!isSending() || !target.closest(".saves")) return;
  const { owner } = current;
  document.addEventListener("tapsaved", () => keepPicks(owner, {}), { once: true });
});

// Back may bring this very page to the next player.
addEventListener("pagehide", ({ persisted }) => {
  if (!persisted || !form.isConnected || !hasPicks(current.picks)) return;
  current.owner = null;
  ask("whose");
});

if (photoInput) photoInput.parentElement.hidden = false;
start();
