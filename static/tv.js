// Keeps a page for a TV up to date, and turns its pages. It must run in Chromium 69, so it shares
// no code with the other scripts.
const POLL_MS = 1000;
const PAGE_MS = 8000;
const notice = document.getElementById("notice");
const offlineMessage = `Can’t reach the scorebook. ${notice.dataset.offlineHint}`;
let failures = 0;

const getScreen = () => document.getElementById("screen");
const parsePage = (reply) => new DOMParser().parseFromString(reply.responseText, "text/html");

function sendRequest(url) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("GET", url);
    request.timeout = 4000;
    request.onloadend = () => resolve(request);
    request.send();
  });
}

function showPage(page) {
  document.title = page.title;
  getScreen().replaceWith(page.getElementById("screen"));
  turnPages();
}

// Shows only the message of an error page, since its styles are too new for a TV.
function showError(message) {
  getScreen().className = "error";
  getScreen().textContent = message;
}

// Fetches the page if it has changed. Returns the last reply.
async function updateScreen() {
  const { poll, version } = getScreen().dataset;
  const versionReply = await sendRequest(poll);
  if (versionReply.status !== 200 || versionReply.responseText === version) return versionReply;
  const pageReply = await sendRequest(location.href);
  if (pageReply.status === 200) showPage(parsePage(pageReply));
  return pageReply;
}

// Returns the server's reason, if it has refused in a way that asking again will not change.
function findRefusal(reply) {
  const alert = [404, 422, 500].includes(reply.status) && parsePage(reply).querySelector(".alert");
  return alert ? alert.textContent : "";
}

async function poll() {
  if (!document.hidden) {
    const reply = await updateScreen();
    const refusal = findRefusal(reply);
    failures = reply.status === 200 || refusal ? 0 : failures + 1;
    const problem = failures > 1 ? offlineMessage : "";
    if (notice.textContent !== problem) notice.textContent = problem;
    if (refusal) return showError(refusal);
  }
  setTimeout(poll, POLL_MS);
}

// The clock picks the page, so that an update does not go back to the first.
function turnPages() {
  for (const list of document.querySelectorAll(".paged")) {
    const width = list.getBoundingClientRect().width + parseFloat(getComputedStyle(list).columnGap);
    const count = Math.ceil((list.scrollWidth - 2) / width);
    const index = Math.floor(Date.now() / PAGE_MS) % count;
    list.style.overflow = "hidden";
    list.scrollLeft = index * width;
    const label = list.parentElement.querySelector("[data-page-number]");
    label.textContent = count > 1 ? `Page ${index + 1} of ${count}` : "";
  }
}

// Browsers offer this only over https or on the computer itself.
function keepScreenOn() {
  if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", keepScreenOn);
keepScreenOn();
setInterval(turnPages, 500);
turnPages();
poll();
