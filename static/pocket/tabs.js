// Lets one tab keep score at a time, by a Web Lock.
import { HOME } from "./addresses.js";

const REOPENED = "reopened"; // in sessionStorage, when a tab has reloaded without being asked to
const RELOAD_MS = 1500; // time for a tab that is only reloading to take the lock back
const holdForever = () => new Promise(() => {});

// Waits for the other tab to close and for this one to be in sight, then reloads.
async function reopenWhenFree() {
  while (true) {
    await navigator.locks.request(HOME, () => {});
    await new Promise((resolve) => setTimeout(resolve, RELOAD_MS));
    if (document.hidden) {
      await new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));
    }
    if (await navigator.locks.request(HOME, { ifAvailable: true }, Boolean)) break;
  }
  sessionStorage.setItem(REOPENED, "yes");
  location.reload();
}

// Takes the lock, and calls `onLost` if another tab has it or takes it. The newest tab wins, since
// an older one may be forgotten behind many more. A tab that reopened by itself never takes it away.
export function claimScorebook({ onClaimed, onLost }) {
  const options = sessionStorage.getItem(REOPENED) ? { ifAvailable: true } : { steal: true };
  sessionStorage.removeItem(REOPENED);
  const holding = navigator.locks.request(HOME, options, (lock) => {
    if (!lock) return;
    onClaimed();
    return holdForever();
  });
  holding.catch(() => {}).then(() => {
    onLost();
    reopenWhenFree();
  });
}
