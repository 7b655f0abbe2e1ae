// Makes the server's plain forms and links instant. No rule of the game lives in any script.
import "./dates.js";
import "./drafts.js";
import "./keypad.js";
import "./navigation.js";
import "./pile.js";
import { startPolling } from "./polling.js";
import "./print.js";
import "./speech.js";
import { resendStoredTaps } from "./taps.js";
import "./touch.js";

resendStoredTaps();
startPolling();
