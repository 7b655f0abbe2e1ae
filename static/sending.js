// Sends the evening's lines as they are shown. Plain http has no clipboard or share API.
import "./dates.js";

const message = document.getElementById("message");

for (const link of document.querySelectorAll("[data-send]")) {
  const body = encodeURIComponent(message.innerText.replaceAll("\n", "\r\n"));
  link.href = link.href.replace(/body=.*/, () => `body=${body}`);
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(message);
    const said = document.execCommand("copy") ? "Copied. Paste it into a message." : "Hold a finger on the lines, and choose Copy.";
    document.getElementById("copied").textContent = said;
  });
}
