// The scorebook's SQLite file in IndexedDB. It is kept in pieces, so a tap writes only a few.
import { HOME } from "./home.js";

const PIECE = 16384;
export class Overtaken extends Error {} // another tab has saved since this one read
let connection;
let head = { version: 0, size: 0, cookies: {} };
let held = new Uint8Array();

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open(HOME, 1);
  request.onupgradeneeded = () => ["pieces", "notes"].forEach((name) => request.result.createObjectStore(name));
  return result(request);
}

async function attempt(mode, work) {
  connection ??= await open();
  const transaction = connection.transaction(["pieces", "notes"], mode, { durability: "strict" });
  const completed = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = ({ type }) => resolve(type === "complete")));
  try {
    const found = await work(transaction.objectStore("pieces"), transaction.objectStore("notes"));
    if (mode === "readwrite") transaction.commit(); // now, or a suspended tab would hold up the next
    if (await completed) return found;
  } catch (error) {
    transaction.abort();
    throw error;
  }
  throw transaction.error;
}

// Safari drops its connections in the background, so a failure gets one more try on a new one.
const transact = (mode, work) =>
  attempt(mode, work).catch(() => {
    connection?.close();
    connection = null;
    return attempt(mode, work);
  });

export async function load() {
  const [found, parts] = await transact("readonly", (pieces, notes) => Promise.all([notes.get("head"), pieces.getAll()].map(result)));
  head = found ?? head;
  held = new Uint8Array(await new Blob(parts).arrayBuffer());
  return { file: held, cookies: head.cookies, isWhole: held.length === head.size };
}

function differs(file, start) {
  const end = Math.min(start + PIECE, file.length);
  if (end !== Math.min(start + PIECE, held.length)) return true;
  const [now, was] = [file, held].map(({ buffer }) => new Int32Array(buffer, start, (end - start) >> 2));
  for (let n = 0; n < now.length; n++) if (now[n] !== was[n]) return true;
  return false;
}

export async function save(file, cookies) {
  const next = { version: head.version + 1, size: file.length, cookies };
  await transact("readwrite", async (pieces, notes) => {
    if (((await result(notes.get("head")))?.version ?? 0) !== head.version) throw new Overtaken();
    for (let start = 0; start < file.length; start += PIECE) {
      if (differs(file, start)) pieces.put(file.slice(start, start + PIECE), start);
    }
    pieces.delete(IDBKeyRange.lowerBound(file.length));
    notes.put(next, "head");
  });
  [head, held] = [next, file];
}

// For when the pieces cannot be trusted: the next save writes them all again.
export const distrust = () => held.fill(255);

export const saves = () => head.version;
export const keepNote = (name, value) => transact("readwrite", (_, notes) => notes.put(value, name));
export const note = (name) => transact("readonly", (_, notes) => result(notes.get(name)));
