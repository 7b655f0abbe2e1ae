// Sends the evening's results as they are shown. Plain http has no clipboard or share API.
import "./dates.js";

const message = document.getElementById("message");

function copyMessage() {
  getSelection().selectAllChildren(message);
  document.getElementById("copied").textContent = document.execCommand("copy")
    ? "Copied. Now paste it into a message."
    : "Press and hold on the results, then choose Copy.";
}

for (const link of document.querySelectorAll("[data-send]")) {
  const body = encodeURIComponent(message.innerText.replaceAll("\n", "\r\n"));
  link.href = link.href.replace(/body=.*/, () => `body=${body}`);
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", copyMessage);
}
