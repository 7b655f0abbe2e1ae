// Selection shows at once and stays on this phone. The server does all the counting.
import { FAULT, OUT_OF_REACH, notice, parse, pause, refocus, request, screen } from "./screen.js";
import { stored } from "./taps.js";

const form = document.querySelector("[data-calculator]");
const deal = form.dataset.calculator;
const most = Number(form.dataset.most);
const listOf = { card: form.elements.cards, tile: form.elements.tiles };
const picked = (kind) => listOf[kind].value.split(" ").filter(Boolean);
let latest = 0;
let holder; // the seat that has bid with these cards, if one has

function draw() {
  for (const button of form.querySelectorAll("[data-limit]")) {
    const count = picked(button.name).filter((each) => each === button.value).length;
    button.setAttribute("aria-pressed", count > 0);
    button.lastElementChild.textContent = count > 1 ? `×${count}` : "✓".repeat(count);
  }
  document.querySelector("[data-held]").textContent = picked("card").length;
}

async function recount(extra = {}) {
  if (!form.isConnected) return;
  const mine = ++latest;
  const fields = { ...extra, ...Object.fromEntries(new FormData(form)) };
  stored((all) => (all.picks = JSON.stringify({ deal, holder, fields: { ...fields, csrf_token: undefined } })));
  screen().dataset.waiting = "";
  const reply = await request(location.href, { body: new URLSearchParams(fields) });
  if (mine !== latest || "sending" in screen().dataset) return;
  if (!reply.ok) {
    notice(parse(reply).querySelector(".alert")?.textContent ?? OUT_OF_REACH);
    if (reply.status === FAULT) return;
    await pause(1000);
    return mine === latest && recount(extra);
  }
  const [page, focused] = [parse(reply), document.activeElement];
  if (page.querySelector("[data-calculator]").dataset.calculator !== deal) return location.reload();
  for (const part of document.querySelectorAll("[data-part]")) {
    part.replaceChildren(...page.getElementById(part.id).childNodes);
  }
  if (!focused.isConnected) refocus(focused);
  delete screen().dataset.waiting;
  notice("");
}

function pick({ name: kind, value, dataset }) {
  const others = picked(kind).filter((each) => each !== value);
  const count = picked(kind).length - others.length;
  const full = kind === "card" && picked(kind).length >= most;
  if (full && !count) return notice(`A hand holds only ${most} cards.`);
  const next = full || count >= Number(dataset.limit) ? 0 : count + 1;
  listOf[kind].value = [...others, ...Array(next).fill(value)].join(" ");
  draw();
  recount();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.dataset.limit) return pick(event.submitter);
  if (event.submitter?.name === "clear") listOf.card.value = listOf.tile.value = "";
  draw();
  recount();
});
document.addEventListener("change", ({ target }) => target.form === form && recount());
document.addEventListener("gamechanged", () => recount());
// A phone that is passed round must not show one player's cards to the next.
document.addEventListener("submit", ({ target }) => {
  if (!("sending" in screen().dataset)) return;
  if (target.closest("[data-spends]")) stored((all) => all.removeItem("picks"));
  if (target.matches(".bids")) {
    stored((all) => (all.picks = JSON.stringify({ ...JSON.parse(all.picks), holder: form.elements.seat.value })));
  }
});

const saved = stored((all) => JSON.parse(all.picks));
const query = new URLSearchParams(location.search);
const anothers = query.has("seat") && (saved?.holder ?? query.get("seat")) !== query.get("seat");
if (saved?.deal === deal && !anothers) {
  holder = saved.holder;
  const { cards, tiles, mode, trump, partner, high } = saved.fields;
  [listOf.card.value, listOf.tile.value] = [cards, tiles];
  const asked = query.get("mode");
  if (!asked || (asked === "cards" && mode === "tiles")) form.elements.mode.value = mode;
  const suit = form.querySelector(`[name=trump][value="${trump}"]:enabled`);
  if (suit) suit.checked = true;
  for (const [name, value] of Object.entries({ partner, high })) {
    if (value && form.elements[name]) form.elements[name].value = value;
  }
  draw();
  recount(form.elements.mode.value === "bid" ? { partner: partner ?? "", high: high ?? "" } : {});
} else {
  stored((all) => all.removeItem("picks"));
}
