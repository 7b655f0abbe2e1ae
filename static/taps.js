// A tap is written down on the phone as it is sent, and crossed off once the server answers.
import { announce } from "./others.js";
import { FAULT, health, ifSilent, locate, notice, parse, pause, press, request, screen, show, turn } from "./screen.js";

const PREFIX = "tap ";
// A proxy's error, a full disk or a lost key: the tap itself may be fine.
const worthRetrying = (status) => !status || status > FAULT || status === 401 || status === 429;

// Some browsers refuse storage. The tap is then kept for as long as the page is open.
export function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

async function deliver(key, tap, resumed) {
  turn.now++;
  Object.assign(screen().dataset, { waiting: "", sending: "" });
  const body = new URLSearchParams(tap.body);
  body.set("csrf_token", document.querySelector("[name=csrf_token]")?.value ?? body.get("csrf_token"));
  const slow = setTimeout(() => notice("Saving…"), 700);
  let reply;
  for (;;) {
    reply = await request(tap.url, { body });
    clearTimeout(slow);
    if (!worthRetrying(reply.status)) break;
    if (reply.status === 401) return location.assign(tap.game);
    const reason = parse(reply).querySelector(".alert")?.textContent;
    notice(`Not saved yet. ${reason ?? `${ifSilent} Still trying…`}`);
    screen().dataset.paused = "";
    await pause(1000);
  }
  // 400 is an outdated page: a fresh one sends the tap again, once.
  if (reply.status === 400 && !tap.again && stored((all) => all[key])) {
    stored((all) => (all[key] = JSON.stringify({ ...tap, again: true })));
    return location.assign(tap.game);
  }
  stored((all) => all.removeItem(key));
  notice("");
  const page = parse(reply);
  const here = screen().dataset.game === tap.game;
  if (reply.ok && !here) return resumed ? location.reload() : location.assign(reply.url);
  if (!page.getElementById("screen")) return notice("That tap was refused. Reload the page and try again.");
  const expected = parseInt(screen().dataset.version) + 1;
  // A refused number keeps its address, so that the poll asks after the same question.
  const askedAgain = here && page.querySelector("[data-keypad]")?.defaultValue;
  if (!askedAgain) locate(reply.ok ? reply.url : tap.game);
  show(page);
  // The game has moved further than this tap took it, so the step is not the one the person expects.
  if (reply.ok && screen().dataset.version > expected) announce("Another phone has just entered something too.");
}

export async function resume() {
  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.matches("[data-tap]")) return;
    event.preventDefault();
    if ("waiting" in screen().dataset) return;
    const body = new URLSearchParams(new FormData(form));
    if (submitter?.name) body.set(submitter.name, submitter.value);
    press(submitter);
    const tap = { url: form.action, body: `${body}`, game: new URL(".", form.action).pathname.slice(0, -1) };
    const key = PREFIX + body.get("once");
    deliver(key, tap);
    stored((all) => (all[key] = JSON.stringify(tap)));
  });
  if (document.querySelector("[data-outside]")) return;
  for (const [key, tap] of stored(Object.entries) ?? []) {
    // One host may have several copies of the program.
    if (key.startsWith(PREFIX) && tap.includes(`"game":"${health.slice(0, -6)}games/`)) await deliver(key, JSON.parse(tap), true);
  }
}
