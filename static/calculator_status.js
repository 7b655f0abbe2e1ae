// The line above the melds that says what just happened. It may have one button.
const news = document.getElementById("news");
let buttonAction;

export function showStatus(text, buttonLabel = "", action = null) {
  if (!text && news.hidden) return;
  buttonAction = action;
  news.hidden = !text;
  news.firstElementChild.textContent = text;
  Object.assign(news.lastElementChild, { textContent: buttonLabel, hidden: !action });
  if (text) news.parentElement.scrollTop = 0;
}

export const hasStatus = () => !news.hidden;

// Clears the line, and returns what its button would have done.
export function takeStatusAction() {
  const action = buttonAction;
  showStatus("");
  return action;
}
