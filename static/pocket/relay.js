// The service worker. It serves stored files, and relays the pages' requests to the engine.
// It is updated separately from the builds, so its messages must suit every one of them.
const HOME = registration.scope;
const PAGES = `${HOME}play`;
const engine = new BroadcastChannel(HOME);
const pendingRequests = new Map();

async function relayRequest(request) {
  const { method, referrer, url } = request;
  const id = crypto.randomUUID();
  const headers = { ...Object.fromEntries(request.headers), referer: referrer };
  const path = url.slice(PAGES.length).split("#")[0];
  engine.postMessage({ id, method, path, headers, body: await request.arrayBuffer() });
  const reply = await new Promise((resolve) => pendingRequests.set(id, resolve));
  pendingRequests.delete(id);
  const redirect = new Headers(reply.headers).get("Location");
  if (redirect) return Response.redirect(new URL(redirect, url), reply.status);
  return new Response(reply.body, reply);
}

// Caches are searched oldest first, so the front page is that of the oldest complete build.
async function serveFile(request) {
  const url = request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  return await caches.match(url) ?? fetch(request);
}

function answerRequest(request) {
  if (!request.url.startsWith(`${PAGES}/`)) return serveFile(request);
  if (request.destination !== "document") return relayRequest(request);
  // A page that is opened in its own tab needs the shell around it.
  return Response.redirect(`${HOME}#${request.url.slice(PAGES.length)}`, 303);
}

engine.onmessage = ({ data }) => data.status && pendingRequests.get(data.id)?.(data);
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => event.respondWith(answerRequest(event.request)));
