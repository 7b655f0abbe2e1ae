// The worker that runs Python. It answers one request at a time, and saves before it replies.
import { BUILD, HOME, PAGES } from "./home.js";
import * as store from "./store.js";

const [FOLDER, FILE] = ["/book", "/book/scorebook.sqlite3"];
const relay = new BroadcastChannel(HOME);
let python, engine;
let saved; // the file and the cookies, as the last reply left them

const fetched = async (name) => new Uint8Array(await (await fetch(HOME + name)).arrayBuffer());

function plain(value) {
  const copy = value?.toJs({ create_pyproxies: false });
  value?.destroy();
  return copy;
}

async function startPython(folder) {
  const archives = [`${folder}/libraries.zip`, `${BUILD}/program.zip`].map(fetched);
  const { loadPyodide } = await import(`${HOME}${folder}/pyodide.mjs`);
  python = await loadPyodide({ stdLibURL: `${HOME}${folder}/standard.zip` });
  python.FS.writeFile("/libraries.zip", await archives[0], { canOwn: true });
  python.unpackArchive(await archives[1], "zip", { extractDir: "/program" });
  python.runPython("import gc, sys; sys.path += ['/program', '/libraries.zip']; gc.disable()"); // imports leave no garbage
  const { start_engine } = python.pyimport("scorekeeper.pocket.engine");
  python.runPython("gc.freeze(); gc.enable()");
  return (file) => start_engine(FOLDER, python.toPy(file), PAGES, `/../${BUILD}/static`, "/program/pages");
}

async function keepCopy(name) {
  const file = plain(engine.take_backup_copy());
  if (file) await store.keepNote(name, { file, made: Date.now() }).catch(console.error); // it must not cost a tap
}

async function fallBack(open, damaged) {
  for (const name of ["previous", "before upgrade"]) {
    const copy = await store.note(name);
    engine = copy && open(copy.file);
    if (!engine) continue;
    await store.keepNote("damaged", damaged).catch(console.error);
    postMessage({ wentBackTo: copy.made, damaged });
    return store.distrust();
  }
  throw new Error("The scorebook on this phone is damaged, and has no earlier copy.");
}

async function start(folder) {
  const open = await startPython(folder);
  const { file, cookies, isWhole } = await store.load();
  engine = isWhole && open(file);
  if (!engine) await fallBack(open, file);
  await keepCopy("before upgrade");
  saved = { file: python.FS.readFile(FILE), cookies };
  // With a full store it still opens, so that the games can be read and sent away.
  await store.save(saved.file, cookies).catch(() => postMessage({ cannotSave: true }));
}

async function answer({ method, path, headers, body }) {
  // A service worker can neither send cookies nor set them.
  const cookie = Object.entries(saved.cookies).map((pair) => pair.join("=")).join("; ");
  const request = python.toPy([method, path, { ...headers, cookie }, body]);
  const reply = plain(engine.handle_request(request));
  request.destroy();
  const set = reply[1].filter(([name]) => name === "Set-Cookie").map(([, value]) => value.split(/[=;]/, 2));
  if (!engine.checkpoint_if_written() && !set.length) return reply;
  const next = { file: python.FS.readFile(FILE), cookies: { ...saved.cookies, ...Object.fromEntries(set) } };
  try {
    await store.save(next.file, next.cookies);
  } catch (error) {
    if (error instanceof store.Overtaken) postMessage({ overtaken: true });
    const file = python.toPy(saved.file);
    const refusal = plain(engine.roll_back(file));
    file.destroy();
    return refusal;
  }
  saved = next;
  postMessage({ saves: store.saves() });
  return reply;
}

async function serve(request) {
  postMessage({ busy: true });
  const [status, headers, body] = await answer(request);
  relay.postMessage({ id: request.id, status, headers, body });
  postMessage({ busy: false });
  if (request.method === "POST") await keepCopy("previous");
}

// A Python error comes with its whole traceback.
function cause(error) {
  console.error(error);
  return error.message.split(`${error.type}: `).pop();
}

// After a fault nothing more is answered: what Python holds may not be what was saved.
onmessage = ({ data: folder }) => {
  let queue = Promise.resolve();
  const next = (work) => (queue = queue.then(work)).catch((error) => postMessage({ fault: cause(error) }));
  next(async () => {
    await start(folder);
    relay.onmessage = ({ data }) => data.method && next(() => serve(data));
    postMessage({ ready: true, saves: store.saves() });
  });
};
