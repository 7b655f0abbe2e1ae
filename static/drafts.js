// Keeps what was typed and not sent. Back restores a whole form. Longer text returns however the
// page is reached.
import { showNews } from "./request.js";
import { getScreen, navigationType } from "./screen.js";
import { tabStorage } from "./storage.js";

const FIELDS = "textarea, .page [method=post] :is(select, input:not([type=hidden], [type=file]))";
const NOTES = ".note-form textarea, textarea[name=note]";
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

function restoreDraft({ textareasOnly }) {
  const fields = [...getScreen().querySelectorAll(FIELDS)];
  const draft = tabStorage.read(getDraftKey()) ?? {};
  const wasRefused = getScreen().querySelector(".alert");
  serverValues = new Map(fields.map((field) => [field, getValue(field)]));
  for (const [field, current] of serverValues) {
    const isTextarea = field.matches("textarea");
    if (isTextarea && wasRefused) serverValues.set(field, "");
    const [typed, original] = draft[getFieldKey(field)] ?? [current];
    if (typed === current) continue;
    const hasNewText = current && current !== original;
    if (field.matches(NOTES)) {
      setValue(field, hasNewText ? `${current}\n${typed}` : typed); // another phone's note stays
      showNews("This note is not saved yet.");
    } else if (!textareasOnly || (isTextarea && !hasNewText)) {
      setValue(field, typed);
    }
  }
  saveDraft();
}

// A drop-down that loads a page must match the page. After Back, a browser would put back the
// choice that led away from it.
function forgetDropDownChoices() {
  for (const form of document.querySelectorAll("form[data-auto]")) form.autocomplete = "off";
}

document.addEventListener("input", saveDraft);
addEventListener("pagehide", saveDraft);
document.addEventListener("formsent", deleteDraft);
document.addEventListener("submit", ({ target }) => target.matches(".typing") && deleteDraft());
document.addEventListener("click", ({ target }) => target.closest(".typing a") && deleteDraft());
document.addEventListener("screen", () => restoreDraft({ textareasOnly: true }));
document.addEventListener("change", forgetDropDownChoices, true);
restoreDraft({ textareasOnly: navigationType === "navigate" });
