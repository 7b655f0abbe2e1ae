// Keeps what was typed and not sent. Back brings a form back as it was; a note returns by any way.
import { showNews } from "./request.js";
import { getScreen, navigationType } from "./screen.js";
import { tabStorage } from "./storage.js";

const FIELDS = "textarea, .page [method=post] :is(select, input:not([type=hidden], [type=file]))";
let serverValues = new Map(); // each field, and what the server put in it

const isCheckable = (field) => field.matches("[type=radio], [type=checkbox]");
const getFieldKey = (field) => (isCheckable(field) ? `${field.name}=${field.value}` : field.name);
const getValue = (field) => (isCheckable(field) ? field.checked : field.value);

function setValue(field, value) {
  field[isCheckable(field) ? "checked" : "value"] = value;
  setTimeout(() => field.dispatchEvent(new Event("input", { bubbles: true })));
}

function getDraftKey() {
  // House rules typed in short scoring must not come back into a form that is drawn in full.
  const scale = getScreen().querySelector("[name=scale]")?.value ?? "";
  return `draft ${location.pathname} ${getScreen().dataset.step ?? location.search}${scale}`;
}

function saveDraft() {
  const draft = {};
  for (const [field, original] of serverValues) {
    if (getValue(field) !== original) draft[getFieldKey(field)] = [getValue(field), original];
  }
  if (serverValues.size) tabStorage.write(getDraftKey(), draft);
}

function deleteDraft() {
  tabStorage.remove(getDraftKey());
  serverValues.clear();
}

function restoreDraft({ notesOnly }) {
  const fields = [...getScreen().querySelectorAll(FIELDS)];
  serverValues = new Map(fields.map((field) => [field, getValue(field)]));
  for (const [field, current] of serverValues) {
    const isNote = field.matches("textarea");
    if (isNote && getScreen().querySelector(".alert")) serverValues.set(field, ""); // not saved
    const [typed, original] = tabStorage.read(getDraftKey())?.[getFieldKey(field)] ?? [current];
    if (typed === current || (notesOnly && !isNote)) continue;
    // Another phone may have written a note meanwhile.
    setValue(field, isNote && current && current !== original ? `${current}\n${typed}` : typed);
    if (isNote) showNews("This note is not saved yet.");
  }
  saveDraft();
}

document.addEventListener("input", saveDraft);
addEventListener("pagehide", saveDraft);
document.addEventListener("formsent", deleteDraft);
document.addEventListener("submit", ({ target }) => target.matches(".typing") && deleteDraft());
document.addEventListener("click", ({ target }) => target.closest(".typing a") && deleteDraft());
document.addEventListener("screen", () => restoreDraft({ notesOnly: true }));
restoreDraft({ notesOnly: navigationType === "navigate" });
