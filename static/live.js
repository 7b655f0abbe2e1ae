// Asks for the game's version, and shows what other phones have entered.
import { showTheirs } from "./others.js";
import { FAULT, OUT_OF_REACH, locate, notice, parse, request, screen, show, turn } from "./screen.js";

const EVERY = 1000;
let fingers = 0;
let lifted = 0;
let misses = 0;
let round = 0;
let timer;

const touched = () => fingers > 0 || performance.now() - lifted < 150;
const occupied = () => "waiting" in screen().dataset || touched();
const polled = () => document.querySelector("[data-poll]")?.dataset ?? {};
const typedIn = (selector) => [...screen().querySelectorAll(selector)].find((box) => box.value !== box.defaultValue);
// What is being typed or decided stays; only the totals above it change.
const held = () => screen().dataset.step === "disagreement" || typedIn(".typing [name=value]");

// The question that a page's keys answer, and the answer that it has so far.
function keysFor(page) {
  const fields = page.querySelector("[data-keypad]")?.closest("form").elements;
  return fields && [fields.hand.value, fields.fact.value, fields.seen.value].join();
}

async function catchUp(version) {
  if (!("game" in polled() || "watch" in polled())) {
    polled().version = version;
    return document.dispatchEvent(new Event("gamechanged"));
  }
  if (held() && polled().totals === version) return;
  const mine = turn.now;
  const reply = await request(location.href);
  if (mine !== turn.now || occupied() || !reply.status || reply.status > FAULT) return;
  if (!reply.ok) return location.reload();
  const page = parse(reply);
  // A number is not worth keeping once its question has gone, or has been answered.
  const unsent = keysFor(page) !== keysFor(screen()) && typedIn("[data-keypad]")?.value;
  if (held() && !unsent && !page.querySelector(".winner")) {
    screen().querySelector(".scores").replaceChildren(...page.querySelector(".scores").childNodes);
    polled().totals = version;
  } else {
    locate(reply.url);
    showTheirs(page, unsent);
  }
}

async function check() {
  const mine = ++round;
  clearTimeout(timer);
  const { poll } = polled();
  if (document.hidden || !poll) return;
  if (!("sending" in screen().dataset)) {
    const reply = await request(poll, { patience: 3000 });
    if (mine !== round) return;
    misses = reply.ok ? 0 : misses + 1;
    if (!("sending" in screen().dataset)) {
      if (reply.status === 401 || reply.status === 404) return location.reload();
      if (reply.status === FAULT) return show(parse(reply));
      if (misses !== 1) notice(misses ? OUT_OF_REACH : "");
      if (reply.ok && reply.text !== polled().version && !occupied()) await catchUp(reply.text);
    }
  }
  if (mine === round) timer = setTimeout(check, touched() ? 200 : (polled().every ?? EVERY));
}

function wake() {
  fingers = 0;
  check();
  // Browsers offer this only over https or on the computer itself.
  if (!document.hidden && polled().poll) navigator.wakeLock?.request("screen").catch(() => {});
}

export function watch() {
  document.addEventListener("pointerdown", () => (fingers = 1));
  for (const end of ["pointerup", "pointercancel", "contextmenu"]) {
    document.addEventListener(end, () => ([fingers, lifted] = [0, performance.now()]));
  }
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  addEventListener("online", wake);
  wake();
}
