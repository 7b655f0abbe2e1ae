// Follows links and sends forms. A game's own links swap the screen. Any other leaves the page only
// once the computer answers, or the browser's error page would take its place.
import { getSubmitter, submitForm } from "./forms.js";
import {
  healthUrl,
  OFFLINE_MESSAGE,
  parseReply,
  sendRequest,
  showNews,
  showProblem,
  sleep,
} from "./request.js";
import { actions, getScreen, isSending, showPressed, showScreen } from "./screen.js";

const NO_ANSWER = [0, 502, 504]; // the last two come from a proxy
let latestDeparture;
let isFormApproved = false;

const isBusy = () => "paused" in getScreen().dataset || isSending();

// Fetches a step of the game. There is no link after the browser's Back or Forward.
async function openStep(url, link) {
  const action = ++actions.count;
  const pressTimer = showPressed(link);
  getScreen().dataset.waiting = "";
  const reply = await sendRequest(url);
  if (action !== actions.count) return;
  if (!reply.status) {
    delete getScreen().dataset.waiting;
    clearTimeout(pressTimer);
    link?.classList.remove("pressed");
    // Back has already changed the address, so the next poll must fetch what belongs there.
    if (!link) getScreen().dataset.version = "";
    return showProblem(OFFLINE_MESSAGE);
  }
  if (!reply.ok) return location.assign(url);
  if (link) history.pushState(null, "", reply.url);
  else history.replaceState(null, "", reply.url);
  showScreen(parseReply(reply));
}

async function checkConnection() {
  const { status } = await sendRequest(healthUrl, { timeout: 4000 });
  const isConnected = !NO_ANSWER.includes(status);
  if (!isConnected) showNews(OFFLINE_MESSAGE);
  return isConnected;
}

async function leaveIfConnected(event, control, leave) {
  event.preventDefault();
  latestDeparture = event;
  control?.classList.add("pressed");
  const isConnected = await checkConnection();
  control?.classList.remove("pressed");
  if (isConnected && latestDeparture === event) leave();
}

// These listen on the window, to come after every script that handles a link or form itself.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [download], [href^='#'])");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (link?.origin !== location.origin || event.defaultPrevented || opensElsewhere) return;
  if (link.pathname !== getScreen().dataset.game) {
    return leaveIfConnected(event, link, () => location.assign(link.href));
  }
  event.preventDefault();
  if (!isBusy()) openStep(link.href, link);
});

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (isFormApproved) return document.dispatchEvent(new Event("formsent"));
  const button = getSubmitter(event.target);
  leaveIfConnected(event, button, () => {
    isFormApproved = true;
    submitForm(event.target, button?.isConnected ? button : null);
    isFormApproved = false;
  });
});

addEventListener("popstate", () => {
  if (getScreen().dataset.game && !isBusy()) openStep(location.href);
});

// Over http, Safari's Back brings a page back just as it was left, whatever its headers say.
addEventListener("pageshow", async ({ persisted }) => {
  // Coming back to a refused form then fetches it, and does not offer to send it again.
  if (!persisted) return history.replaceState(null, "", location.href);
  getScreen().dataset.waiting = "";
  while (!(await checkConnection())) await sleep(1000);
  location.reload();
});
