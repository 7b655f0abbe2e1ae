// Stores builds on the phone, each in its own cache. One is complete once it has the front page.
import { BUILD, getCacheName, HOME } from "./addresses.js";

const FAILED = `${HOME}failed`; // marks a build that could not open
const RETIRED = `${HOME}retired`; // holds a build's front page until the next build has opened
const THIS_CACHE = getCacheName(BUILD);

const hasEntry = async (cacheName, url) => Boolean(await caches.match(url, { cacheName }));
const isComplete = (cacheName) => hasEntry(cacheName, HOME);
export const isDownloaded = () => isComplete(THIS_CACHE);

// Returns the names of this address's caches, oldest first.
async function listCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(getCacheName("")));
}

async function computeHash(blob) {
  const digest = await crypto.subtle.digest("SHA-256", await blob.arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function fetchFile({ name, source, sha256, type }, countBytes) {
  const reader = (await fetch(HOME + source, { cache: "no-store" })).body.getReader();
  const chunks = [];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    countBytes(chunk.value.length);
  }
  const blob = new Blob(chunks.splice(0));
  if (await computeHash(blob) !== sha256) throw new Error(`${name} is incomplete or damaged.`);
  const stream = blob.stream();
  const body = source === name ? stream : stream.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

// Fills a cache, fetching only what the phone lacks. Progress goes from 0 to 1.
export async function fetchFiles(cache, files, showProgress) {
  const totalBytes = files.reduce((sum, { size }) => sum + size, 0);
  let doneBytes = 0;
  function countBytes(size) {
    doneBytes += size;
    showProgress(doneBytes / totalBytes);
  }
  await Promise.all(files.map(async (file) => {
    const cached = await caches.match(HOME + file.name);
    if (cached) countBytes(file.size);
    await cache.put(HOME + file.name, cached ?? await fetchFile(file, countBytes));
  }));
}

export async function downloadBuild(showProgress = () => {}) {
  const { id, files } = await (await fetch(`${HOME}build.json`, { cache: "no-store" })).json();
  if (await isComplete(getCacheName(id))) return;
  const cache = await caches.open(getCacheName(id));
  await fetchFiles(cache, files, showProgress);
  const frontPage = await (await cache.match(`${HOME}${id}/front-page`)).blob();
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await cache.put(HOME, new Response(frontPage, { headers }));
}

async function moveFrontPage(cacheName, from, to) {
  const cache = await caches.open(cacheName);
  const frontPage = await cache.match(from);
  if (frontPage) await cache.put(to, frontPage);
  await cache.delete(from);
}

// Makes the newest complete build the one that opens. Returns whether that is not this one.
export async function switchToNewestBuild() {
  const names = await listCaches();
  const isUsable = async (name) => await isComplete(name) && !(await hasEntry(name, FAILED));
  const newest = (await Promise.all(names.map(isUsable))).lastIndexOf(true);
  if (newest < 0) return false;
  for (const name of names.slice(0, newest)) {
    if (name === THIS_CACHE) await moveFrontPage(name, HOME, RETIRED);
    else if (!(await hasEntry(name, RETIRED))) await caches.delete(name);
  }
  return names[newest] !== THIS_CACHE;
}

export async function listRetiredBuilds() {
  const others = (await listCaches()).filter((name) => name !== THIS_CACHE);
  const isRetired = await Promise.all(others.map((name) => hasEntry(name, RETIRED)));
  return others.filter((_, index) => isRetired[index]);
}

export async function deleteRetiredBuilds() {
  for (const name of await listRetiredBuilds()) await caches.delete(name);
}

export async function restorePreviousBuild() {
  await (await caches.open(THIS_CACHE)).put(FAILED, new Response());
  const [previous] = await listRetiredBuilds();
  await moveFrontPage(previous, RETIRED, HOME);
}
