// The bars under the home page: a backup is due, or this iPhone cannot keep its screen on.
import { readRecord, writeRecord } from "./store.js";

const SAVES_BETWEEN_REMINDERS = 120; // about four games
const backupBar = document.getElementById("backup-reminder");
const screenBar = document.getElementById("screen-reminder");
let saveCount = 0;

export function setSaveCount(count) {
  saveCount = count;
}

// Before iOS 18.4, a wake lock does nothing in an app opened from the home screen.
function isWakeLockBroken() {
  const [, major, minor] = navigator.userAgent.match(/(?:OS |Version\/)(\d+)[_.](\d+)/) ?? [];
  return Boolean(navigator.standalone) && major * 100 + Number(minor) < 1804;
}

export async function showReminders({ isAtHome }) {
  const lastReminded = await readRecord("reminded").catch(() => 0) ?? 0;
  const isBackupDue = saveCount - lastReminded >= SAVES_BETWEEN_REMINDERS;
  const needsScreenTip = isWakeLockBroken() && !(await readRecord("screen tip").catch(() => true));
  backupBar.hidden = !(isAtHome && isBackupDue);
  screenBar.hidden = !(isAtHome && needsScreenTip && !isBackupDue);
}

export async function dismissBackupReminder() {
  await writeRecord("reminded", saveCount).catch(() => {});
  backupBar.hidden = true;
}

document.getElementById("remind-later").addEventListener("click", dismissBackupReminder);
screenBar.querySelector("button").addEventListener("click", async () => {
  await writeRecord("screen tip", true).catch(() => {});
  screenBar.hidden = true;
});
