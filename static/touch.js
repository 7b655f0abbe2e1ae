// Acts as the finger lifts. That is sooner than a click, and a slow, firm press still counts.
const MAX_SLIDE_PX = 14;
const TARGETS = ".table :is(button, .button), #tap-guard, #spot-guard";
const touchStarts = new Map();
let scrolledAt = -Infinity;

document.addEventListener("scroll", (event) => (scrolledAt = event.timeStamp), true);

document.addEventListener("touchstart", ({ changedTouches, timeStamp }) => {
  const stopsScrolling = timeStamp - scrolledAt < 100;
  for (const { identifier, screenX, screenY } of changedTouches) {
    touchStarts.set(identifier, stopsScrolling ? null : { x: screenX, y: screenY });
  }
}, { passive: true });

document.addEventListener("touchend", (event) => {
  const { identifier, screenX, screenY } = event.changedTouches[0];
  const start = touchStarts.get(identifier);
  const target = event.target.closest(TARGETS);
  if (!target || !start || !event.cancelable) return;
  if (Math.hypot(screenX - start.x, screenY - start.y) > MAX_SLIDE_PX) return;
  // A finger that came down on a guard still has it as its target, and so does nothing.
  event.preventDefault();
  target.click();
});
