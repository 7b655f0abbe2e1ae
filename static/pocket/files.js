// Gets a file off the phone, and now and then suggests a backup.
import { PAGES } from "./home.js";
import { keepNote, note } from "./store.js";

const SAVES_BETWEEN_REMINDERS = 120; // about four games
const reminder = document.getElementById("reminder");
let saves = 0;

export const countSaves = (count) => (saves = count);

export async function remind(mayShow) {
  reminder.hidden = !mayShow || saves - ((await note("reminded").catch(() => 0)) ?? 0) < SAVES_BETWEEN_REMINDERS;
}

async function rest() {
  await keepNote("reminded", saves).catch(() => {});
  reminder.hidden = true;
}

export function saveFile(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// Says whether it went. Android shares few kinds of file, and JSON is not one of them.
async function share(file) {
  const files = [new File([file], `${file.name}.txt`, { type: "text/plain" })];
  try {
    await navigator.share({ files });
  } catch (error) {
    if (error.name === "AbortError") return false;
    saveFile(file); // there is no share sheet here
  }
  return true;
}

// A download link would bypass the service worker, and ask the host.
export async function takeAway(link) {
  const reply = await fetch(link.href);
  if (!reply.ok) return link.ownerDocument.location.assign(link.href); // which shows why
  const name = reply.headers.get("Content-Disposition").match(/filename="?([^";]+)/)[1];
  const file = new File([await reply.blob()], name, { type: reply.headers.get("Content-Type") });
  if (!link.dataset.share) saveFile(file);
  else if ((await share(file)) && link.dataset.share === "book") rest();
}

document.getElementById("later").addEventListener("click", rest);
document.getElementById("back-up").addEventListener("click", () => takeAway({ href: `${PAGES}/export.json`, dataset: { share: "book" }, ownerDocument: document }));
