// Stores the scorebook's SQLite file in IndexedDB. It is in pieces, so that a tap writes only a few.
// Small records, such as the last totals, are stored beside it.
import { HOME } from "./addresses.js";

const PIECE_BYTES = 16384;
const PIECES = "pieces";
const RECORDS = "notes";
let connection;
let head = { version: 0, size: 0, cookies: {} };
let storedFile = new Uint8Array();

// Another tab has saved since this one loaded the database.
export class StaleTabError extends Error {}

function awaitRequest(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function openConnection() {
  const request = indexedDB.open(HOME, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore(PIECES);
    request.result.createObjectStore(RECORDS);
  };
  return awaitRequest(request);
}

async function tryTransaction(mode, work) {
  connection ??= await openConnection();
  const transaction = connection.transaction([PIECES, RECORDS], mode, { durability: "strict" });
  const hasCompleted = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
  });
  try {
    const result = await work(transaction.objectStore(PIECES), transaction.objectStore(RECORDS));
    if (mode === "readwrite") transaction.commit(); // now, or a suspended tab would block the next
    if (await hasCompleted) return result;
  } catch (error) {
    transaction.abort();
    throw error;
  }
  throw transaction.error;
}

// Safari drops its connections in the background, so a failure gets one more try on a new one.
async function runTransaction(mode, work) {
  try {
    return await tryTransaction(mode, work);
  } catch {
    connection?.close();
    connection = null;
    return tryTransaction(mode, work);
  }
}

export async function loadDatabase() {
  const [storedHead, parts] = await runTransaction("readonly", (pieces, records) => {
    return Promise.all([records.get("head"), pieces.getAll()].map(awaitRequest));
  });
  head = storedHead ?? head;
  storedFile = new Uint8Array(await new Blob(parts).arrayBuffer());
  return { file: storedFile, cookies: head.cookies, isComplete: storedFile.length === head.size };
}

function hasPieceChanged(file, start) {
  const end = Math.min(start + PIECE_BYTES, file.length);
  if (end !== Math.min(start + PIECE_BYTES, storedFile.length)) return true;
  const wordCount = (end - start) >> 2;
  const newWords = new Int32Array(file.buffer, start, wordCount);
  const oldWords = new Int32Array(storedFile.buffer, start, wordCount);
  for (let index = 0; index < wordCount; index++) {
    if (newWords[index] !== oldWords[index]) return true;
  }
  return false;
}

export async function saveDatabase(file, cookies) {
  const newHead = { version: head.version + 1, size: file.length, cookies };
  await runTransaction("readwrite", async (pieces, records) => {
    const storedHead = await awaitRequest(records.get("head"));
    if ((storedHead?.version ?? 0) !== head.version) throw new StaleTabError();
    for (let start = 0; start < file.length; start += PIECE_BYTES) {
      if (hasPieceChanged(file, start)) pieces.put(file.slice(start, start + PIECE_BYTES), start);
    }
    pieces.delete(IDBKeyRange.lowerBound(file.length));
    records.put(newHead, "head");
  });
  head = newHead;
  storedFile = file;
}

export function rewriteAllOnNextSave() {
  storedFile = new Uint8Array();
}

export const getSaveCount = () => head.version;

export function readRecord(name) {
  return runTransaction("readonly", (_, records) => awaitRequest(records.get(name)));
}

export function writeRecord(name, value) {
  return runTransaction("readwrite", (_, records) => records.put(value, name));
}
