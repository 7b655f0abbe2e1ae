// Acts as the finger lifts. That is sooner than a click, and a slow, firm press still counts.
const SLACK = 14;
const starts = new Map();
let scrolled = -Infinity;
let last;

document.addEventListener("scroll", (event) => (scrolled = event.timeStamp), true);

document.addEventListener("touchstart", ({ changedTouches, timeStamp }) => {
  const stopsAScroll = timeStamp - scrolled < 100;
  for (const touch of changedTouches) starts.set(touch.identifier, !stopsAScroll && [touch.screenX, touch.screenY]);
}, { passive: true });

document.addEventListener("touchend", (event) => {
  const { identifier, screenX, screenY, clientX, clientY } = event.changedTouches[0];
  const start = starts.get(identifier);
  const control = event.target.closest(".table :is(button, .button), .settling, .echo");
  if (!control || !start || !event.cancelable) return;
  if (Math.hypot(screenX - start[0], screenY - start[1]) > SLACK) return;
  // A finger that came down before the step had settled is still on .settling, and does nothing.
  event.preventDefault();
  if (control.matches("button, a")) {
    last = { x: clientX, y: clientY, at: event.timeStamp };
    document.querySelector(".echo")?.remove(); // after a tap elsewhere, the next is no double tap
  }
  control.click();
});

document.addEventListener("screen", () => {
  const settling = document.querySelector(".settling");
  if (!settling || !last || performance.now() - last.at > 1000) return;
  const echo = Object.assign(document.createElement("div"), { className: "echo" });
  Object.assign(echo.style, { left: `${last.x}px`, top: `${last.y}px` });
  settling.after(echo);
});
