// The worker that runs Python. It answers one request at a time, and saves before it replies.
import { HOME, PAGES } from "./addresses.js";
import { DATA_FOLDER, startPython } from "./python.js";
import { deleteSnapshot, finishStart, writeSnapshot } from "./snapshot.js";
import * as store from "./store.js";

const DATABASE_PATH = `${DATA_FOLDER}/scorebook.sqlite3`;
const relay = new BroadcastChannel(HOME);
let python;
let engine;
let saved; // the database file and the cookies, as of the last reply
let queue = Promise.resolve();

// Calls Python with a value, and frees both that value's Python copy and the Python result.
function callPython(method, value) {
  const argument = python.toPy(value);
  const result = value === undefined ? engine[method]() : engine[method](argument);
  const copy = result?.toJs({ create_pyproxies: false });
  result?.destroy();
  argument?.destroy();
  return copy;
}

// Returns an engine for a database file, or undefined if the file is damaged.
function openEngine(file) {
  const argument = python.toPy(file);
  const opened = python.globals.get("start_engine")(python.globals.get("app"), argument, PAGES);
  argument.destroy();
  return opened;
}

// Stores the copy that Python has made, if any. A failure here must not cost a tap.
async function storeBackupCopy(name) {
  const file = callPython("take_backup_copy");
  if (file) await store.writeRecord(name, { file, made: Date.now() }).catch(console.error);
}

async function openBackupCopy(damagedFile) {
  for (const name of ["previous", "before upgrade"]) {
    const copy = await store.readRecord(name);
    engine = copy && openEngine(copy.file);
    if (!engine) continue;
    await store.writeRecord("damaged", damagedFile).catch(console.error);
    postMessage({ restoredCopyDate: copy.made, damagedFile });
    return store.rewriteAllOnNextSave();
  }
  throw new Error("The scorebook on this phone is damaged, and there is no earlier copy.");
}

// Saves the database. If storage is full, the snapshot gives up its room first.
async function saveDatabase({ file, cookies }) {
  try {
    await store.saveDatabase(file, cookies);
  } catch (error) {
    if (error?.name !== "QuotaExceededError") throw error;
    await deleteSnapshot();
    await store.saveDatabase(file, cookies);
  }
}

async function startEngine(pythonFolder) {
  const started = await startPython(HOME + pythonFolder);
  python = started.python;
  const { file, cookies, isComplete } = await store.loadDatabase();
  engine = isComplete && openEngine(file);
  if (!engine) await openBackupCopy(file);
  await storeBackupCopy("before upgrade");
  saved = { file: python.FS.readFile(DATABASE_PATH), cookies };
  // With full storage it still opens, so that the games can be read and sent.
  await saveDatabase(saved).catch(() => postMessage({ cannotSave: true }));
  if (started.newSnapshot) await writeSnapshot(started.newSnapshot).catch(console.error);
  if (started.mayUseSnapshots) await finishStart().catch(console.error);
  relay.onmessage = ({ data }) => data.method && enqueue(() => serveRequest(data));
  postMessage({ isReady: true, saveCount: store.getSaveCount() });
}

// Returns [status, headers, body]. It handles cookies, since a service worker cannot.
async function answerRequest({ method, path, headers, body }) {
  const cookie = Object.entries(saved.cookies).map((pair) => pair.join("=")).join("; ");
  const reply = callPython("handle_request", [method, path, { ...headers, cookie }, body]);
  const newCookies = reply[1]
    .filter(([name]) => name === "Set-Cookie")
    .map(([, value]) => value.split(/[=;]/, 2));
  if (!engine.checkpoint_if_written() && !newCookies.length) return reply;
  const next = {
    file: python.FS.readFile(DATABASE_PATH),
    cookies: { ...saved.cookies, ...Object.fromEntries(newCookies) },
  };
  try {
    await saveDatabase(next);
  } catch (error) {
    if (error instanceof store.StaleTabError) postMessage({ isStale: true });
    return callPython("roll_back", saved.file);
  }
  saved = next;
  postMessage({ saveCount: store.getSaveCount() });
  return reply;
}

async function serveRequest(request) {
  postMessage({ isBusy: true });
  const [status, headers, body] = await answerRequest(request);
  relay.postMessage({ id: request.id, status, headers, body });
  postMessage({ isBusy: false });
  if (request.method === "POST") await storeBackupCopy("previous");
}

function reportFailure(error) {
  console.error(error);
  postMessage({
    failure: error.message.split(`${error.type}: `).pop(), // without Python's traceback
    isTooOld: error instanceof WebAssembly.CompileError || error instanceof WebAssembly.LinkError,
  });
}

// After a failure nothing more is run, because what Python holds may not be what was saved.
function enqueue(task) {
  queue = queue.then(task);
  queue.catch(reportFailure);
}

onmessage = ({ data: { pythonFolder, maxTouchPoints } }) => {
  // Pyodide's guard for iOS tells an iPad from a Mac by this, which a worker lacks.
  navigator.maxTouchPoints ??= maxTouchPoints;
  enqueue(() => startEngine(pythonFolder));
};
