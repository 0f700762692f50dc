// Follow the table by server-sent events. Every connection begins with the whole screen, so nothing is ever missed.

import { morph } from "./morph.js";
import { $ } from "./page.js";
import { address } from "./request.js";

const RETRY = 1500;
const HIDDEN_TABS = 2; // a browser has only six connections to a server, and other tabs need theirs
let version = Number(document.body.dataset.version);
let source, retry, fresh;

export const currentVersion = () => (Number.isNaN(version) ? undefined : version);

export function sawVersion(seen) {
  if (seen > version) version = seen;
}

function receive(event) {
  $("#connection").textContent = "";
  for (const [name, part] of Object.entries(JSON.parse(event.data))) {
    if (name === "version") version = fresh ? part : Math.max(version, part); // a reply may have come first
    else if (name === "may_force") document.body.dataset.mayForce = part;
    else if (name === "title") document.title = part;
    else if ($(`#live-${name}`)) morph($(`#live-${name}`), part);
  }
  fresh = false;
  document.dispatchEvent(new Event("drawn"));
  document.dispatchEvent(new Event("changed"));
}

function connect() {
  clearTimeout(retry);
  source?.close();
  source = new EventSource(address(document.body.dataset.live));
  fresh = true;
  source.onmessage = receive;
  source.addEventListener("revoked", revoked);
  source.onerror = async () => {
    source.close(); // by itself it gives up on a proxy's error page
    $("#connection").textContent = "Reconnecting… What you have typed is safe.";
    retry = setTimeout(connect, RETRY);
    const reply = await fetch(address("/api/log?count=0")).catch(() => null);
    if (reply?.status === 401) revoked();
    const closed = reply?.status === 503 && (await reply.json().catch(() => null));
    if (closed?.error) $("#connection").textContent = closed.error;
  };
}

function revoked() {
  clearTimeout(retry);
  source.close();
  $("#connection").textContent = "This link no longer works. Ask the GM for a new one.";
}

// Only a few hidden tabs stay connected, to show a waiting question in their titles.
function rest() {
  if (!document.hidden) return connect();
  const locks = Array.from({ length: HIDDEN_TABS }, (_, index) => `tablelaw-${index}`);
  const claim = (name) =>
    navigator.locks.request(name, { ifAvailable: true }, async (lock) => {
      if (lock) await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
      else if (locks.length) claim(locks.pop());
      else if (document.hidden) source.close();
    });
  if (navigator.locks) claim(locks.pop());
  else source.close();
}

export function follow() {
  connect();
  document.addEventListener("visibilitychange", rest);
  addEventListener("online", connect);
}
