// The browser's storage. Where that is refused or full, reads find nothing and writes are dropped.
function wrapStorage(name) {
  function attempt(action) {
    try {
      return action(globalThis[name]);
    } catch {
      return null;
    }
  }
  return {
    read: (key) => attempt((storage) => JSON.parse(storage.getItem(key))),
    write: (key, value) => attempt((storage) => storage.setItem(key, JSON.stringify(value))),
    remove: (key) => attempt((storage) => storage.removeItem(key)),
    listKeys: () => attempt(Object.keys) ?? [],
  };
}

export const phoneStorage = wrapStorage("localStorage");
export const tabStorage = wrapStorage("sessionStorage");
