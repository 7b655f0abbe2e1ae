// Stores a copy of Python's memory with the program imported, so that later starts skip the imports.
// It holds no scores, and any start can do without it. It is deleted with its build's cache.
import { BUILD, getCacheName, HOME } from "./addresses.js";

const SNAPSHOT = `${HOME}${BUILD}/snapshot`;
const STARTING = `${HOME}${BUILD}/starting`;
// Python's memory records which features the browser has, so a snapshot suits only one version.
const BROWSER = encodeURIComponent(navigator.userAgent);
const MAX_UNFINISHED_STARTS = 2;
const PIECE_BYTES = 1 << 19;

const openCache = () => caches.open(getCacheName(BUILD));

// Counts a start as begun, and returns whether it may use snapshots. After two in a row that never
// finished, this build goes without, in case a snapshot is what crashed the tab.
export async function beginStart() {
  const cache = await openCache();
  const unfinished = Number(await (await cache.match(STARTING))?.text() ?? 0);
  if (unfinished >= MAX_UNFINISHED_STARTS) return false;
  await cache.put(STARTING, new Response(String(unfinished + 1)));
  return true;
}

export async function finishStart() {
  await (await openCache()).delete(STARTING);
}

// Returns the stored snapshot's header, which is for Pyodide, and its memory as a Blob; or null.
export async function readSnapshot() {
  const stored = await (await openCache()).match(SNAPSHOT);
  if (stored?.headers.get("X-Browser") !== BROWSER) return null;
  const blob = await stored.blob();
  const [, headerBytes] = new Uint32Array(await blob.slice(0, 8).arrayBuffer());
  const header = new Uint8Array(await blob.slice(0, headerBytes).arrayBuffer());
  return { header, memory: blob.slice(headerBytes) };
}

// Yields a blob in pieces. Where the browser can, they share one buffer, and leave no garbage.
async function* readPieces(blob) {
  let reader;
  try {
    reader = blob.stream().getReader({ mode: "byob" });
  } catch {
    reader = blob.stream().getReader();
  }
  let buffer = new ArrayBuffer(PIECE_BYTES);
  while (true) {
    const { done, value } = await reader.read(new Uint8Array(buffer));
    if (done) return;
    yield value;
    buffer = value.buffer;
  }
}

// Copies a snapshot's memory into a new Emscripten module. Pyodide would do that itself, but it
// makes no room first, and would keep a second copy of all 45 MB.
export async function restoreMemory(module, memory) {
  module.growMemory(memory.size);
  let offset = 0;
  for await (const piece of readPieces(memory)) {
    const target = module.HEAPU8.subarray(offset, offset + piece.length);
    // Memory that is never written to takes no room on the phone.
    if (!isAllZeros(piece) || !isAllZeros(target)) target.set(piece);
    offset += piece.length;
  }
}

function isAllZeros(bytes) {
  for (let index = 0; index < bytes.length; index++) {
    if (bytes[index]) return false;
  }
  return true;
}

export async function writeSnapshot(snapshot) {
  // A response would copy plain bytes, but not a stream.
  const body = new ReadableStream({
    start(controller) {
      controller.enqueue(snapshot);
      controller.close();
    },
  });
  await (await openCache()).put(
    SNAPSHOT,
    new Response(body, { headers: { "X-Browser": BROWSER } }),
  );
}

export async function deleteSnapshot() {
  await (await openCache()).delete(SNAPSHOT);
}
