// Swaps in the next screen without loading a page.
export const { health, ifSilent } = document.getElementById("notice").dataset;
export const OUT_OF_REACH = `Cannot reach the scorebook. ${ifSilent}`;
// The program's own error. Asking again would only repeat it, so its page is shown instead.
export const FAULT = 500;
const SCROLLING = "main, .rows";
export const screen = () => document.getElementById("screen");
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
// How the page was reached. A reload of the pocket edition makes a new frame, which is told so.
export const arrival = frameElement?.dataset.arrival ?? performance.getEntriesByType("navigation")[0]?.type;

// Counts what the person has asked for, so that a reply to an older request is dropped.
export const turn = { now: 0 };

let [trouble, news, fading] = ["", ""];

// Trouble stays until it is over. News passes, and gives way to trouble.
export function notice(text) {
  const shown = document.getElementById("notice");
  trouble = text;
  if (shown.textContent !== (trouble || news)) shown.textContent = trouble || news;
}

export function tell(text, ms = 5000) {
  news = text;
  clearTimeout(fading);
  if (text) fading = setTimeout(tell, ms, "");
  notice(trouble);
}

// A quick reply is painted sooner if the press is not painted first.
export const press = (control) => setTimeout(() => control?.classList.add("pressed"), 80);

// Not fetch, which takes two more turns of a slow phone's event loop to hand over the text.
export const request = (url, { body, patience = 6000 } = {}) =>
  new Promise((resolve) => {
    const call = new XMLHttpRequest();
    call.open(body ? "POST" : "GET", url);
    call.setRequestHeader("X-Swap", "1");
    call.timeout = patience;
    call.onloadend = () => {
      const { status, responseText: text, responseURL } = call;
      resolve({ ok: status === 200, status, text, url: call.getResponseHeader("Content-Location") ?? responseURL });
    };
    call.send(body);
  });

export const parse = ({ text }) => Object.assign(document.createElement("template"), { innerHTML: text }).content;

export function locate(url) {
  if (new URL(url, location).href !== location.href) history.replaceState(null, "", url);
}

// Gives the focus back to the new copy of the control that had it.
export function refocus({ name, value }) {
  if (name) [...document.getElementsByName(name)].find((each) => each.value === value)?.focus({ preventScroll: true });
}

// `inPlace` keeps the scroll and the focus, for a change to the step that is already showing.
export function show(page, inPlace = false) {
  const [old, next, focused] = [screen(), page.getElementById("screen"), document.activeElement];
  const same = inPlace && next.dataset.step === old.dataset.step;
  const [top, inner] = [scrollY, same ? [...old.querySelectorAll(SCROLLING)].map((each) => each.scrollTop) : []];
  if (same) next.querySelector(".settling")?.remove();
  old.replaceWith(next);
  document.dispatchEvent(new Event("screen"));
  inner.forEach((down, n) => down && next.querySelectorAll(SCROLLING)[n]?.scrollTo(0, down));
  if (top) scrollTo(0, same ? top : 0);
  if (same) refocus(focused);
  // So that a screen reader says the new question. It can wait until that is on the screen.
  else setTimeout(() => next.contains(document.activeElement) || next.querySelector("h1")?.focus({ preventScroll: true }), 150);
}

async function visit(url, how, link) {
  const [mine, pressing] = [++turn.now, press(link)];
  screen().dataset.waiting = "";
  const reply = await request(url);
  if (mine !== turn.now) return;
  if (!reply.status) {
    delete screen().dataset.waiting;
    clearTimeout(pressing);
    link?.classList.remove("pressed");
    // Back has already changed the address, so the next poll must fetch what belongs there.
    if (!link) screen().dataset.version = "";
    return notice(OUT_OF_REACH);
  }
  if (!reply.ok) return location.assign(url);
  history[how](null, "", reply.url);
  show(parse(reply));
}

export function follow() {
  const busy = () => "paused" in screen().dataset || "sending" in screen().dataset;
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || link.pathname !== screen().dataset.game || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!busy()) visit(link.href, "pushState", link);
  });
  addEventListener("popstate", () => screen().dataset.game && !busy() && visit(location.href, "replaceState"));
}
