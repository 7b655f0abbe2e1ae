// Requests to the server, and the yellow bar that reports on them.
const notice = document.getElementById("notice");
export const { healthUrl, offlineHint } = notice.dataset;
export const OFFLINE_MESSAGE = `Can’t reach the scorebook. ${offlineHint}`;
// The program's own error. Asking again would only repeat it, so its page is shown instead.
export const SERVER_ERROR = 500;
// Where game.css puts the sheet beside the step. A narrower screen is not sent those rows.
export const wideScreen = matchMedia(
  "(min-width: 700px), (min-width: 560px) and (orientation: landscape)",
);

let problem = "";
let news = "";
let newsTimer;

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Not fetch, which takes two more turns of a slow phone's event loop to hand over the text.
export function sendRequest(url, { body, token, timeout = 6000 } = {}) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open(body ? "POST" : "GET", url);
    request.setRequestHeader("X-Swap", wideScreen.matches ? "wide" : "narrow");
    if (token) request.setRequestHeader("X-CSRFToken", token); // for a body that is not a form
    request.timeout = timeout;
    request.onloadend = () =>
      resolve({
        ok: request.status === 200,
        status: request.status,
        text: request.responseText,
        url: request.getResponseHeader("Content-Location") ?? request.responseURL,
      });
    request.send(body);
  });
}

export function parseReply({ text }) {
  const template = document.createElement("template");
  template.innerHTML = text;
  return template.content;
}

// Shows a problem until it is cleared with "". It hides any news.
export function showProblem(text) {
  problem = text;
  if (notice.textContent !== (problem || news)) notice.textContent = problem || news;
}

export function showNews(text, ms = 5000) {
  news = text;
  clearTimeout(newsTimer);
  if (text) newsTimer = setTimeout(showNews, ms, "");
  showProblem(problem);
}
