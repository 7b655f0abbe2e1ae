// Keeps builds on the phone, each in a cache of its own. One is whole once it has the front page.
import { BUILD, HOME } from "./home.js";

const [FAILED, RETIRED] = [`${HOME}failed`, `${HOME}retired`];
const ours = async () => (await caches.keys()).filter((name) => name.startsWith(`${HOME} `));
const cacheOf = (build) => `${HOME} ${build}`;
const has = async (cacheName, address) => Boolean(await caches.match(address, { cacheName }));
const isWhole = (name) => has(name, HOME);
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
  const front = await (await cache.match(`${HOME}${id}/front-page`)).blob();
  await cache.put(HOME, new Response(front, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  return id;
}

async function moveFrontPage(name, from, to) {
  const cache = await caches.open(name);
  const front = await cache.match(from);
  if (front) await cache.put(to, front);
  await cache.delete(from);
}

// Makes the newest whole build the one that opens. Says whether that is another than this.
export async function moveOn() {
  const names = await ours();
  const usable = async (name) => (await isWhole(name)) && !(await has(name, FAILED));
  const newest = (await Promise.all(names.map(usable))).lastIndexOf(true);
  for (const name of names.slice(0, Math.max(newest, 0))) {
    if (name === cacheOf(BUILD)) await moveFrontPage(name, HOME, RETIRED);
    else if (!(await has(name, RETIRED))) await caches.delete(name);
  }
  return newest >= 0 && names[newest] !== cacheOf(BUILD);
}

// A build is only retired until the next has opened, which it may fail to do.
export async function retired() {
  const others = (await ours()).filter((name) => name !== cacheOf(BUILD));
  const found = await Promise.all(others.map((name) => has(name, RETIRED)));
  return others.filter((_, n) => found[n]);
}

export const dropRetired = async () => (await retired()).forEach((name) => caches.delete(name));

export async function goBack() {
  await (await caches.open(cacheOf(BUILD))).put(FAILED, new Response());
  await moveFrontPage((await retired())[0], RETIRED, HOME);
}
