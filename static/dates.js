// Writes each date the way the phone does.
const DATE_STYLES = { long: "full", short: "medium" };
const formats = {};

export function formatDates() {
  for (const element of document.querySelectorAll("[data-date]")) {
    const dateStyle = DATE_STYLES[element.dataset.date];
    formats[dateStyle] ??= new Intl.DateTimeFormat(undefined, { dateStyle, timeZone: "UTC" });
    element.textContent = formats[dateStyle].format(new Date(element.dateTime ?? element.value));
  }
}

document.addEventListener("screen", formatDates);
formatDates();
