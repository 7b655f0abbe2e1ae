// Words each date as the phone does. Import it after controls.js, which fetches the paper to print.
const STYLES = { long: "full", short: "medium" };
const formats = {};

function reword() {
  for (const each of document.querySelectorAll("[data-date]")) {
    const dateStyle = STYLES[each.dataset.date];
    formats[dateStyle] ??= new Intl.DateTimeFormat(undefined, { dateStyle, timeZone: "UTC" });
    each.textContent = formats[dateStyle].format(new Date(each.dateTime ?? each.value));
  }
}

reword();
document.addEventListener("screen", reword);
addEventListener("beforeprint", reword);
