// The calculator's picks. A tap shows at once, and the server does all the counting.
import { hasPicks, keepPicks } from "./kept_cards.js";
import { patchNode } from "./patch.js";
import {
  OFFLINE_MESSAGE,
  parseReply,
  sendRequest,
  SERVER_ERROR,
  showProblem,
  sleep,
} from "./request.js";
import { getScreen, isSending } from "./screen.js";

const NO_CARDS = { cards: "", set_aside: "", melds: "", doubtful: "" };
const NO_PICKS = { ...NO_CARDS, trump: "", suit: "", partner: "", high: "" };
// A quick reply is painted sooner if nothing else is painted first.
const DRAW_AFTER_MS = 50;
const DIM_AFTER_MS = 200;
const TOO_MANY_REQUESTS = 429;
export const form = document.getElementById("picks");
export const state = document.getElementById("state").dataset;
const pickButtons = [...form.querySelectorAll("[data-limit]")];
const rules = form.querySelector("[name=rules]")?.value;
export const token = form.elements.csrf_token.value;

// Whose picks are open, and what they are.
export const current = { owner: null, picks: { ...NO_PICKS } };
let requestCount = 0;
let isCountOnly = true; // nothing but the picks has changed since the last reply
let dimTimer;
const undrawn = new Set();

const splitWords = (text) => text.split(" ").filter(Boolean);
const getListName = (button) => (button.name === "card" ? "cards" : "melds");
const getMode = () => getScreen().dataset.mode;

function countPicked(button) {
  const words = splitWords(current.picks[getListName(button)]);
  return Math.min(words.filter((word) => word === button.value).length, button.dataset.limit);
}

function drawPicks(buttons) {
  for (const button of buttons) {
    const count = countPicked(button);
    button.setAttribute("aria-pressed", count > 0);
    const isDoubtful = count > 0 && splitWords(current.picks.doubtful).includes(button.value);
    const [one, several] = isDoubtful ? ["?", `${count}?`] : ["✓", `×${count}`];
    button.classList.toggle("doubtful", isDoubtful);
    button.lastElementChild.textContent = count > 1 ? several : one.repeat(count);
  }
  document.querySelector("#held span").textContent = splitWords(current.picks.cards).length;
}

function drawTapped() {
  if (undrawn.size) drawPicks(undrawn);
  undrawn.clear();
}

function drawSaveButtons() {
  const total = document.getElementById("state").value;
  for (const button of document.querySelectorAll(".saves button")) {
    button.disabled = !total;
    if (!total || button.value === total) continue;
    button.value = total;
    for (const figure of button.querySelectorAll("[data-total]")) figure.textContent = total;
  }
}

function showReply(page) {
  const fresh = page.getElementById("state").dataset;
  if (fresh.deal !== state.deal || fresh.meldButtons !== state.meldButtons) {
    const url = new URL(location);
    if (fresh.hand !== state.hand) url.searchParams.delete("ask");
    return location.replace(url);
  }
  for (const part of [...page.children]) patchNode(document.getElementById(part.id), part);
  if (state.setAside !== current.picks.set_aside) {
    Object.assign(current.picks, { cards: state.cards, set_aside: state.setAside });
    drawPicks(pickButtons);
  }
  for (const select of document.querySelectorAll(".choices select")) {
    select.value = current.picks[select.name];
  }
  drawTapped();
  drawSaveButtons();
  isCountOnly = true;
  clearTimeout(dimTimer);
  getScreen().classList.toggle("dimmed", false);
  delete getScreen().dataset.waiting;
  showProblem("");
  form.dispatchEvent(new Event("counted"));
}

export const requestCountAt = (url, fields) =>
  sendRequest(url, { body: new URLSearchParams({ ...fields, csrf_token: token }) });

// `once` holds fields that are not kept, such as the answer to a question.
export async function recount(once = {}) {
  if (!form.isConnected) return;
  const request = ++requestCount;
  const fields = { ...current.picks, ...once, mode: getMode(), holder: current.owner?.seat ?? "" };
  if (rules) fields.rules = rules;
  if (isCountOnly && getMode() !== "bid") fields.count_only = "";
  const answer = requestCountAt(location.href, fields);
  getScreen().dataset.waiting = "";
  clearTimeout(dimTimer);
  dimTimer = setTimeout(() => getScreen().classList.add("dimmed"), DIM_AFTER_MS);
  const reply = await answer;
  if (request !== requestCount || isSending() || !form.isConnected) return;
  if (reply.ok) return showReply(parseReply(reply));
  showProblem(parseReply(reply).querySelector(".alert")?.textContent ?? OFFLINE_MESSAGE);
  if (reply.status === SERVER_ERROR) return;
  await sleep(reply.status === TOO_MANY_REQUESTS ? 5000 : 1000);
  if (request === requestCount) recount(once);
}

export function refreshPage() {
  isCountOnly = false;
  recount();
}

export function changePicks(changes) {
  Object.assign(current.picks, changes);
  recount();
  keepPicks(current.owner, { ...current.picks, is_by_name: getMode() === "names" });
}

export function setMode(mode) {
  getScreen().dataset.mode = mode;
  for (const tab of form.querySelectorAll(".modes [name=mode]")) {
    tab.setAttribute("aria-pressed", tab.value === mode);
  }
  isCountOnly = false;
}

// Opens an owner's picks. Cards that were set aside get another chance, as the rules may differ.
export function openPicks(owner, kept = {}) {
  const picks = { ...NO_PICKS, ...kept };
  if (hasPicks(picks) && getMode() !== "bid") setMode(picks.is_by_name ? "names" : "cards");
  Object.assign(current, { owner, picks });
  isCountOnly = false;
  changePicks({ cards: `${picks.cards} ${picks.set_aside}`.trim(), set_aside: "" });
  drawPicks(pickButtons);
}

export function clearPicks() {
  changePicks(NO_PICKS);
  drawPicks(pickButtons);
}

export function hasDoubtfulCards() {
  const { cards, doubtful } = current.picks;
  return splitWords(doubtful).some((card) => splitWords(cards).includes(card));
}

export function acceptDoubtfulCards() {
  changePicks({ doubtful: "" });
  drawPicks(pickButtons);
}

// Adds one of a card or meld, or clears it when there is no room for another.
export function tapPick(button) {
  const listName = getListName(button);
  const listOthers = (text) => splitWords(text).filter((word) => word !== button.value);
  const count = countPicked(button);
  const isFull = listName === "cards" && splitWords(current.picks.cards).length >= state.maxCards;
  if (isFull && !count) {
    return showProblem(`A hand holds only ${state.maxCards} cards. Tap one to remove it.`);
  }
  const copies = Array(isFull || count >= button.dataset.limit ? 0 : count + 1).fill(button.value);
  changePicks({
    [listName]: [...listOthers(current.picks[listName]), ...copies].join(" "),
    set_aside: listOthers(current.picks.set_aside).join(" "),
    doubtful: listOthers(current.picks.doubtful).join(" "),
    suit: "", // other cards may have another best suit
  });
  undrawn.add(button);
  setTimeout(drawTapped, DRAW_AFTER_MS);
}
