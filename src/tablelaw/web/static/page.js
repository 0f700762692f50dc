// What every script shares: requests, notices and the browser's memory.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export function make(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

// The GM may look through a player's eyes, and every request then says whose.
export function address(path) {
  const url = new URL(path, location.href);
  const player = new URLSearchParams(location.search).get("as");
  if (player) url.searchParams.set("as", player);
  return url;
}

export class Refused extends Error {}

export async function request(path, body) {
  const headers = { "content-type": "application/json", "tablelaw-page": "1" };
  const response = await fetch(address(path), { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) });
  const json = response.headers.get("content-type")?.includes("json");
  if (response.ok) return json ? response.json() : response.text();
  // What is not our own refusal came from a proxy, and the command may still have run.
  if (!json) throw new Error(response.statusText);
  const { error, ...advice } = await response.json();
  throw Object.assign(new Refused(error), advice);
}

export const why = (error) => (error instanceof Refused ? error.message : "The table cannot be reached. Try again.");

let fading;
export function toast(lines, trouble = false) {
  const box = $("#toast");
  box.replaceChildren(...lines.map((line) => make("p", line)));
  box.classList.toggle("trouble", trouble);
  clearTimeout(fading);
  fading = setTimeout(() => box.replaceChildren(), 3500 + Math.min(lines.join("").length * 30, 7000));
}

// What has to be read through or acted on stays until it is dismissed.
export function keepToast() {
  clearTimeout(fading);
  $("#toast").append(make("button", "Dismiss", "small"));
}

export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    else localStorage.removeItem(key);
  } catch {
    // Storage is blocked or full, and the page works without it.
  }
}

export async function copy(box, text = box.value) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    box.select(); // plain HTTP has no clipboard API
    return document.execCommand("copy");
  }
}

export function soon(job, milliseconds) {
  let timer;
  return (...given) => {
    clearTimeout(timer);
    timer = setTimeout(job, milliseconds, ...given);
  };
}
