// The cards kept on this phone, the latest first. Each set has an owner: a seat in one hand of a
// game, and the deal then in play. The seat is "" without a name, and the game "" outside a game.
import { phoneStorage } from "./storage.js";

const KEY = "keptCards";
const MAX_KEPT = 30; // so that abandoned games do not pile up
export const NO_GAME = { game: "", deal: 0, hand: 0, seat: "" };
let kept = []; // all there is, where the browser refuses storage

export const hasPicks = ({ cards, set_aside, melds }) => Boolean(cards || set_aside || melds);
export const isSameHand = (a, b) => a.game === b.game && a.hand === b.hand;
export const isSameOwner = (a, b) => isSameHand(a, b) && a.seat === b.seat;

const readKept = () => (kept = phoneStorage.read(KEY) ?? kept);
const writeKept = (sets) => phoneStorage.write(KEY, kept = sets.slice(0, MAX_KEPT));

export const listOwners = () => readKept().map(({ owner }) => owner);
export const findPicks = (owner) => readKept().find((set) => isSameOwner(set.owner, owner))?.picks;

export function keepPicks(owner, picks = {}) {
  const others = readKept().filter((set) => !isSameOwner(set.owner, owner));
  writeKept(hasPicks(picks) ? [{ owner, picks }, ...others] : others);
}

export function swapPicks(from, to) {
  const moved = findPicks(from);
  keepPicks(from, findPicks(to));
  keepPicks(to, moved);
}

export function forgetEarlierDeals(game, deal) {
  writeKept(readKept().filter(({ owner }) => owner.game !== game || owner.deal >= deal));
}
