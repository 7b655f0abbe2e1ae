// Keeps what was typed and not sent. Back brings a form back as it was; a note returns by any way.
import { arrival, screen, tell } from "./screen.js";

const FIELDS = "textarea, .page [method=post] :is(select, input:not([type=hidden], [type=file]))";
// House rules typed in ones must not come back into a form that is drawn in tens.
const scale = () => screen().querySelector("[name=scale]")?.value ?? "";
const key = () => `draft ${location.pathname} ${screen().dataset.step ?? location.search}${scale()}`;
const ticks = (field) => field.matches("[type=radio], [type=checkbox]");
const nameOf = (field) => field.name + (ticks(field) ? `=${field.value}` : "");
const held = (field) => (ticks(field) ? "checked" : "value");
let given = new Map(); // each field, and what the server put in it

function drafts(use) {
  try {
    return use(sessionStorage);
  } catch {} // some browsers refuse storage
}

function keep() {
  const changed = [...given].filter(([field, was]) => field[held(field)] !== was);
  const draft = Object.fromEntries(changed.map(([field, was]) => [nameOf(field), [field[held(field)], was]]));
  if (given.size) drafts((all) => (all[key()] = JSON.stringify(draft)));
}

function forget() {
  drafts((all) => all.removeItem(key()));
  given.clear();
}

function restore(everything) {
  given = new Map([...screen().querySelectorAll(FIELDS)].map((field) => [field, field[held(field)]]));
  for (const [field, now] of given) {
    const isNote = field.matches("textarea");
    if (isNote && screen().querySelector(".alert")) given.set(field, ""); // refused, so not saved
    const [typed, was] = drafts((all) => JSON.parse(all[key()])[nameOf(field)]) ?? [now];
    if (typed === now || !(isNote || everything)) continue;
    // Another phone may have written a note meanwhile.
    field[held(field)] = isNote && now && now !== was ? `${now}\n${typed}` : typed;
    if (isNote) tell("This note is not saved yet.");
    setTimeout(() => field.dispatchEvent(new Event("input", { bubbles: true })));
  }
  keep();
}

document.addEventListener("input", keep);
addEventListener("pagehide", keep);
document.addEventListener("sent", forget);
document.addEventListener("submit", ({ target }) => target.matches(".typing") && forget());
document.addEventListener("click", ({ target }) => target.closest(".typing a") && forget());
document.addEventListener("screen", () => restore(false));
restore(arrival !== "navigate");
