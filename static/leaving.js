// Leaves a page only once the computer answers, or the browser's error page would take its place.
import { OUT_OF_REACH, health, pause, request, screen, tell } from "./screen.js";

let latest;
let cleared;

async function awake() {
  const { status } = await request(health, { patience: 4000 });
  const answers = ![0, 502, 504].includes(status); // the last two come from a proxy
  if (!answers) tell(OUT_OF_REACH);
  return answers;
}

async function leave(event, control, go) {
  event.preventDefault();
  latest = event;
  control?.classList.add("pressed");
  const answers = await awake();
  control?.classList.remove("pressed");
  if (answers && latest === event) go();
}

// On the window, to come after every script that handles a link or form itself.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [download], [href^='#'])");
  if (link?.origin !== location.origin || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  leave(event, link, () => location.assign(link.href));
});

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented) return;
  if (cleared) return document.dispatchEvent(new Event("sent"));
  leave(event, submitter, () => {
    cleared = true;
    form.requestSubmit(submitter);
    cleared = false;
  });
});

// Over http, Safari's Back brings a page back just as it was left, whatever its headers say.
addEventListener("pageshow", async ({ persisted }) => {
  // Coming back to a refused form then fetches it, and does not offer to send it again.
  if (!persisted) return history.replaceState(null, "", location.href);
  screen().dataset.waiting = "";
  while (!(await awake())) await pause(1000);
  location.reload();
});
