// Stores a copy of Python's memory with the program imported, so that later starts skip the imports.
// It holds no scores, and any start can do without it. It is deleted with its build's cache.
import { BUILD, getCacheName, HOME } from "./addresses.js";

const SNAPSHOT = `${HOME}${BUILD}/snapshot`;
const STARTING = `${HOME}${BUILD}/starting`;
// Python's memory records which features the browser has, so a snapshot suits only one version.
const BROWSER = encodeURIComponent(navigator.userAgent);

const openCache = () => caches.open(getCacheName(BUILD));

// Marks a start as begun, and returns whether it may use snapshots. After a start that never
// finished it may not, in case a snapshot is what crashed the tab.
export async function beginStart() {
  const cache = await openCache();
  if (await cache.match(STARTING)) return false;
  await cache.put(STARTING, new Response());
  return true;
}

export async function finishStart() {
  await (await openCache()).delete(STARTING);
}

export async function readSnapshot() {
  const stored = await (await openCache()).match(SNAPSHOT);
  if (stored?.headers.get("X-Browser") !== BROWSER) return null;
  return new Uint8Array(await stored.arrayBuffer());
}

export async function writeSnapshot(snapshot) {
  const response = new Response(snapshot, { headers: { "X-Browser": BROWSER } });
  freeSnapshot(snapshot);
  await (await openCache()).put(SNAPSHOT, response);
}

export async function deleteSnapshot() {
  await (await openCache()).delete(SNAPSHOT);
}

// Gives back a snapshot's 45 MB, though Pyodide still refers to it.
export function freeSnapshot({ buffer }) {
  if (buffer.transfer) return buffer.transfer(0);
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
}
