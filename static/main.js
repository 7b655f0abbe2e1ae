// Makes the server's plain forms and links instant. No rule of the game lives in any script.
import { prepare } from "./controls.js";
import "./dates.js";
import "./drafts.js";
import "./leaving.js";
import { watch } from "./live.js";
import "./pile.js";
import { follow } from "./screen.js";
import { resume } from "./taps.js";
import "./touch.js";

prepare();
document.addEventListener("screen", prepare);
follow();
resume();
watch();
