// Swaps in the next screen without loading a page.
export const OUT_OF_REACH = "Cannot reach the scorebook. Is the computer awake?";
export const screen = () => document.getElementById("screen");
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Counts what the person has asked for, so that a reply to an older request is dropped.
export const turn = { now: 0 };

export function notice(text) {
  const shown = document.getElementById("notice");
  if (shown.textContent !== text) shown.textContent = text;
}

export async function request(url, options = {}) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), options.patience ?? 6000);
  try {
    const response = await fetch(url, { ...options, headers: { "X-Swap": "1" }, signal: stop.signal });
    const text = await response.text();
    const { ok, status, headers } = response;
    return { ok, status, url: headers.get("Content-Location") ?? response.url, text };
  } catch {
    return { ok: false, status: 0, url, text: "" };
  } finally {
    clearTimeout(timer);
  }
}

export const parse = (reply) => new DOMParser().parseFromString(reply.text, "text/html");

// `inPlace` keeps the scroll and the focus, for a change to the step that is already showing.
export function show(page, inPlace = false) {
  const [old, next, { name, value }] = [screen(), page.getElementById("screen"), document.activeElement];
  const same = inPlace && next.dataset.step === old.dataset.step;
  const [top, rows] = [scrollY, old.querySelector(".rows")?.scrollTop];
  if (same) next.querySelector(".settling")?.remove();
  old.replaceWith(next);
  document.title = page.title;
  document.dispatchEvent(new Event("screen"));
  if (same && rows) next.querySelector(".rows")?.scrollTo(0, rows);
  if (top) scrollTo(0, same ? top : 0);
  const twin = same && name && [...document.getElementsByName(name)].find((each) => each.value === value);
  (twin || (!same && next.querySelector("h1")) || null)?.focus({ preventScroll: true });
}

async function visit(url, how, inPlace) {
  const mine = ++turn.now;
  screen().dataset.waiting = "";
  const reply = await request(url);
  if (mine !== turn.now) return;
  if (!reply.status) {
    delete screen().dataset.waiting;
    screen().querySelector(".pressed")?.classList.remove("pressed");
    screen().querySelector("[data-figure]")?.setAttribute("disabled", "");
    return notice(OUT_OF_REACH);
  }
  if (!reply.ok) return location.assign(url);
  history[how](null, "", reply.url);
  show(parse(reply), inPlace);
}

export function follow() {
  const busy = () => "paused" in screen().dataset || "sending" in screen().dataset;
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || link.pathname !== screen().dataset.game || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (busy()) return;
    link.classList.add("pressed");
    visit(link.href, "pushState");
  });
  document.addEventListener("change", ({ target: { form } }) => {
    if (!form?.matches("[data-follow]") || busy()) return;
    visit(`${form.action}?${new URLSearchParams(new FormData(form))}`, "replaceState", true);
  });
  addEventListener("popstate", () => screen().dataset.game && !busy() && visit(location.href, "replaceState"));
}
