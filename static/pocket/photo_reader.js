// The model that reads photos, and its runtime. They have a cache of their own, which outlasts
// every build that uses the same ones.
import { HOME } from "./addresses.js";
import { fetchFiles } from "./builds.js";

const CACHE_PREFIX = `${HOME}photo-`;
const { folder, files } = await (await fetch(new URL("../../photo.json", import.meta.url))).json();
const cacheName = HOME + folder;

export async function isDownloaded() {
  const stored = files.map(({ name }) => caches.match(HOME + name, { cacheName }));
  return (await Promise.all(stored)).every(Boolean);
}

export const formatSize = () =>
  `${(files.reduce((sum, { size }) => sum + size, 0) / 1e6).toFixed(1)} MB`;

export async function download(showProgress) {
  try {
    await fetchFiles(await caches.open(cacheName), files, showProgress);
  } catch (error) {
    const isFull = error.name === "QuotaExceededError";
    const remedy = isFull ? "Free up some storage" : "Go online, reopen the scorebook";
    throw new Error(`The download did not finish. ${remedy}, then take the photo again.`);
  }
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== cacheName) await caches.delete(name);
  }
}

// Returns a row for each corner. The worker lasts for one photo, so its memory is given back.
export function findCorners(canvas) {
  const picture = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const worker = new Worker(new URL("photo_worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error("This phone could not read the photo. Tap the cards in."));
    worker.onmessage = ({ data }) => (data ? resolve(data) : fail());
    worker.onerror = fail;
    worker.postMessage({ folder: cacheName, picture }, [picture.data.buffer]);
  }).finally(() => worker.terminate());
}
