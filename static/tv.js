// Keeps a page for a TV up to date, fills the screen, and turns its pages. It must run in
// Chromium 69, so it shares no code with the other scripts.
const POLL_MS = 1000;
const PAGE_MS = 8000;
// A list's type sizes, as percentages of the screen's shorter side.
const TYPE_SIZES = [8, 7, 6.2, 5.5, 5, 4.6, 4.3, 4, 3.7, 3.5, 3.2];
const MIN_TYPE_PX = 16;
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
  fitLists();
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

const isTooWide = (box) => box.scrollWidth > box.clientWidth + 2;
const getPageWidth = (list) =>
  list.getBoundingClientRect().width + parseFloat(getComputedStyle(list).columnGap);
const countPages = (list) => Math.ceil((list.scrollWidth - 2) / getPageWidth(list));

function setTypeSize(list, size) {
  const pixels = size * Math.min(innerWidth, innerHeight) / 100;
  list.style.fontSize = `${Math.max(pixels, MIN_TYPE_PX)}px`;
}

// Gives a list the largest type that breaks no name and takes no more pages than the smallest.
function fitList(list) {
  const rows = Array.from(list.querySelectorAll(".table-team, .standing"));
  list.classList.add("whole-words");
  setTypeSize(list, Math.min(...TYPE_SIZES));
  const fewestPages = countPages(list);
  for (const size of TYPE_SIZES) {
    setTypeSize(list, size);
    if (countPages(list) <= fewestPages && !rows.some(isTooWide)) return;
  }
  list.classList.remove("whole-words");
}

function fitLists() {
  document.querySelectorAll(".paged").forEach(fitList);
  turnPages();
}

// The clock picks the page, so that an update does not go back to the first.
function turnPages() {
  for (const list of document.querySelectorAll(".paged")) {
    const count = countPages(list);
    const index = Math.floor(Date.now() / PAGE_MS) % count;
    list.style.overflow = "hidden";
    list.scrollLeft = index * getPageWidth(list);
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
addEventListener("resize", fitLists);
fitLists();
poll();
