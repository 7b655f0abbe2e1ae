// Starts Pyodide with the program imported, from a snapshot of an earlier start if there is one.
import { BUILD, HOME } from "./addresses.js";
import * as snapshots from "./snapshot.js";

export const DATA_FOLDER = "/book";
const IMPORT_PROGRAM = `
import gc, sys
sys.path += ["/program", "/libraries.zip"]
gc.disable()  # imports leave no garbage
from scorekeeper.pocket.engine import prepare_app, start_engine
app = prepare_app("${DATA_FOLDER}", "/../${BUILD}/static", "/program")
gc.freeze()
gc.enable()
`;

const fetchBytes = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());

// Writes out a zip file that is not compressed. The files share its bytes, so none is copied.
function unpackArchive({ FS }, archive, folder) {
  const ENTRY_SIGNATURE = 0x04034b50;
  const view = new DataView(archive.buffer);
  const decoder = new TextDecoder();
  let offset = 0;
  while (view.getUint32(offset, true) === ENTRY_SIGNATURE) {
    const nameStart = offset + 30;
    const nameEnd = nameStart + view.getUint16(offset + 26, true);
    const dataStart = nameEnd + view.getUint16(offset + 28, true);
    const dataEnd = dataStart + view.getUint32(offset + 18, true);
    const path = `${folder}/${decoder.decode(archive.subarray(nameStart, nameEnd))}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, archive.subarray(dataStart, dataEnd), { canOwn: true });
    offset = dataEnd;
  }
}

// Rejects if WebAssembly cannot be loaded. Pyodide itself only logs that, and waits forever.
function watchWebAssembly() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...parameters) => {
      const instantiated = instantiateStreaming(...parameters);
      instantiated.catch(reject);
      return instantiated;
    };
  });
}

// Returns Pyodide with the program's files in place and imported.
async function loadPython(folder, { snapshot, willMakeSnapshot }) {
  const archives = Promise.all(
    [`${folder}/libraries.zip`, `${HOME}${BUILD}/program.zip`].map(fetchBytes),
  );
  const { loadPyodide } = await import(`${folder}/pyodide.mjs`);
  const loading = loadPyodide({
    indexURL: folder,
    stdLibURL: `${folder}/standard.zip`,
    _loadSnapshot: snapshot?.header,
    _makeSnapshot: willMakeSnapshot,
    async createPyodideModule(settings) {
      const { default: createModule } = await import(`${folder}/pyodide.asm.mjs`);
      const module = await createModule(settings);
      if (snapshot) await snapshots.restoreMemory(module, snapshot.memory);
      return module;
    },
  });
  const python = await Promise.race([loading, watchWebAssembly()]);
  const [libraries, program] = await archives;
  python.FS.writeFile("/libraries.zip", libraries, { canOwn: true });
  unpackArchive(python, program, "/program");
  if (!snapshot) python.runPython(IMPORT_PROGRAM);
  return python;
}

// Returns Pyodide, whose globals have `app` and `start_engine`, and a snapshot to store if this
// start made one.
export async function startPython(folder) {
  const mayUseSnapshots = await snapshots.beginStart().catch(() => false);
  if (mayUseSnapshots) {
    try {
      const snapshot = await snapshots.readSnapshot();
      const python = await loadPython(folder, { snapshot, willMakeSnapshot: !snapshot });
      return {
        python,
        mayUseSnapshots,
        newSnapshot: snapshot ? null : python.makeMemorySnapshot(),
      };
    } catch (error) {
      console.error(error);
    }
  }
  await snapshots.deleteSnapshot().catch(console.error);
  return { python: await loadPython(folder, {}), mayUseSnapshots };
}
