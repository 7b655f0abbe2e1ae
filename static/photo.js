// Picks the cards in a photo. The photo is scaled down here, and kept nowhere.
import { showStatus } from "./calculator_status.js";
import { hasPicks, isSameOwner } from "./kept_cards.js";
import { current, form, openPicks, setMode, state, token } from "./picks.js";
import { OFFLINE_MESSAGE, parseReply, sendRequest } from "./request.js";
import { getScreen } from "./screen.js";

const TIMEOUT_MS = 30000;
let photoCount = 0;

async function scalePhoto(file, longSide) {
  const picture = await createImageBitmap(file);
  const scale = longSide / Math.max(picture.width, picture.height);
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(picture.width * scale));
  canvas.height = Math.max(1, Math.round(picture.height * scale));
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return canvas;
}

const encodeJpeg = (canvas) => new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));

// The pocket edition has no server, so it runs the model here and sends only what that found.
async function runOwnModel(canvas, report) {
  const reader = await import("./pocket/photo_reader.js");
  if (!(await reader.isDownloaded())) {
    const text = `To read photos, this phone needs one download of ${reader.formatSize()}.`;
    await new Promise((agree) => report(text, "Download", agree));
    await reader.download((share) => report(`Downloading: ${Math.round(share * 100)}%`));
    report("Reading the photo…");
  }
  return JSON.stringify(await reader.findCorners(canvas));
}

async function readCards(file, { url, size, pocket }, report) {
  const canvas = await scalePhoto(file, size).catch(() => {
    throw new Error("That file could not be opened as a picture. Take the photo again.");
  });
  const body = await (pocket === undefined ? encodeJpeg(canvas) : runOwnModel(canvas, report));
  const address = new URL(url, location);
  address.searchParams.set("max_cards", state.maxCards);
  const reply = await sendRequest(address, { body, token, timeout: TIMEOUT_MS });
  if (reply.ok) return JSON.parse(reply.text);
  throw new Error(parseReply(reply).querySelector(".alert")?.textContent ?? OFFLINE_MESSAGE);
}

export async function pickFromPhoto(file, owner, settings) {
  const photo = ++photoCount;
  // The phone may be passed on meanwhile, and the next player must not get these cards.
  const isPassedOn = () => !isSameOwner(owner, current.owner ?? {}) || getScreen().dataset.asking;
  let isReading = true;
  const report = (...status) => isReading && photo === photoCount && showStatus(...status);
  report("Reading the photo…");
  const read = await readCards(file, settings, report).catch(({ message }) => ({ news: message }));
  isReading = false;
  if (photo !== photoCount || !form.isConnected) return;
  if (isPassedOn()) return showStatus("The player changed, so that photo was not used.");
  if (!read.cards) return showStatus(read.news);
  const before = { ...current.picks };
  const { cards, doubtful } = read;
  if (doubtful) setMode("cards"); // advice would hide the marks
  openPicks(owner, { ...before, cards, doubtful, set_aside: "", suit: "", is_by_name: false });
  if (hasPicks(before)) showStatus(read.news, "Undo photo", () => openPicks(owner, before));
  else showStatus(read.news, "Retake", () => form.elements.photo.click());
}
