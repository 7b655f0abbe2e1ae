// The service worker. It serves kept files, and relays the pages' requests to the engine.
// It is updated apart from the builds, so what it sends and expects must suit every one of them.
const HOME = registration.scope;
const PAGES = `${HOME}play/`;
const engine = new BroadcastChannel(HOME);
const waiting = new Map();

engine.onmessage = ({ data }) => data.status && waiting.get(data.id)?.(data);

async function relay(request) {
  const { method, referrer, url } = request;
  const [id, headers] = [crypto.randomUUID(), { ...Object.fromEntries(request.headers), referer: referrer }];
  engine.postMessage({ id, method, path: url.slice(PAGES.length - 1).split("#")[0], headers, body: await request.arrayBuffer() });
  const reply = await new Promise((resolve) => waiting.set(id, resolve));
  waiting.delete(id);
  const location = new Headers(reply.headers).get("Location");
  return location ? Response.redirect(new URL(location, url), reply.status) : new Response(reply.body, reply);
}

// Caches are searched oldest first, so the front page is that of the oldest whole build.
async function kept(request) {
  const address = request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  return (await caches.match(address)) ?? fetch(request);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(PAGES)) return event.respondWith(kept(request));
  // A page opened in a tab of its own needs the shell around it.
  if (request.destination === "document") return event.respondWith(Response.redirect(`${HOME}#${request.url.slice(PAGES.length - 1)}`, 303));
  event.respondWith(relay(request));
});
