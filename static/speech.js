// Says the score aloud after each hand, on a phone that has been asked to.
import { getScreen } from "./screen.js";

let lastSpoken = getScreen().dataset.say;

function speak(words) {
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.lang = "en-US";
  speechSynthesis.speak(utterance);
}

function speakNewScore() {
  const words = getScreen().dataset.say;
  if (!words || words === lastSpoken) return;
  lastSpoken = words;
  speak(words);
}

if ("speaks" in document.documentElement.dataset && globalThis.speechSynthesis) {
  // An iPhone speaks only once a touch has made it speak.
  document.addEventListener("touchend", () => speak(""), { once: true });
  document.addEventListener("screen", speakNewScore);
}
