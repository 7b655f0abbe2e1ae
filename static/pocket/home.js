// Everything kept on the phone is named for this address, since one host may have several copies.
export const HOME = new URL("../../..", import.meta.url).href;
export const PAGES = `${HOME}play`;
export const BUILD = new URL("../..", import.meta.url).href.slice(HOME.length, -1);

// The shell's own small notes. It works without them, as some browsers refuse this storage.
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(HOME + name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(HOME + name, JSON.stringify(value));
  } catch {}
}
