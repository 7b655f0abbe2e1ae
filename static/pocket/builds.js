// Keeps builds on the phone, each in a cache of its own. One is whole once it has the front page.
import { BUILD, HOME } from "./home.js";

const FAILED = `${HOME}failed`;
const ours = async () => (await caches.keys()).filter((name) => name.startsWith(`${HOME} `));
const cacheOf = (build) => `${HOME} ${build}`;
const isWhole = async (cacheName) => Boolean(await caches.match(HOME, { cacheName }));
const hex = (digest) => Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");

export const isKept = () => isWhole(cacheOf(BUILD));

async function fetchChecked({ name, source, sha256, type }, arrived) {
  const [reader, parts] = [(await fetch(HOME + source, { cache: "no-store" })).body.getReader(), []];
  for (let part; !(part = await reader.read()).done; ) {
    parts.push(part.value);
    arrived(part.value.length);
  }
  const body = new Blob(parts.splice(0));
  if (hex(await crypto.subtle.digest("SHA-256", await body.arrayBuffer())) !== sha256) throw new Error(`${name} did not arrive whole.`);
  const stream = body.stream();
  return new Response(source === name ? stream : stream.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
}

// Fetches what the phone lacks of the host's build, and returns that build's id.
export async function download(progress = () => {}) {
  const { id, files } = await (await fetch(`${HOME}build.json`, { cache: "no-store" })).json();
  if (await isWhole(cacheOf(id))) return id;
  const [cache, total] = [await caches.open(cacheOf(id)), files.reduce((sum, { size }) => sum + size, 0)];
  let done = 0;
  const arrived = (size) => progress((done += size) / total);
  await Promise.all(
    files.map(async (file) => {
      const kept = await caches.match(HOME + file.name);
      if (kept) arrived(file.size);
      await cache.put(HOME + file.name, kept ?? (await fetchChecked(file, arrived)));
    }),
  );
  await makeWhole(cacheOf(id));
  return id;
}

async function makeWhole(name) {
  const cache = await caches.open(name);
  const front = await (await cache.match(`${HOME}${name.slice(HOME.length + 1)}/front-page`)).blob();
  await cache.put(HOME, new Response(front, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

// Makes the newest whole build the one that opens. Says whether that is another than this.
export async function moveOn() {
  const names = await ours();
  const usable = async (name) => (await isWhole(name)) && !(await caches.match(FAILED, { cacheName: name }));
  const newest = (await Promise.all(names.map(usable))).lastIndexOf(true);
  for (const name of names.slice(0, Math.max(newest, 0))) {
    // This one stays until the next has opened, which it may fail to do.
    await (name === cacheOf(BUILD) ? (await caches.open(name)).delete(HOME) : caches.delete(name));
  }
  return newest >= 0 && names[newest] !== cacheOf(BUILD);
}

export async function earlier() {
  const names = await ours();
  return names[names.indexOf(cacheOf(BUILD)) - 1];
}

export const dropEarlier = () => earlier().then((name) => name && caches.delete(name));

export async function goBack() {
  await (await caches.open(cacheOf(BUILD))).put(FAILED, new Response());
  await makeWhole(await earlier());
}
