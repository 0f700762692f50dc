// Asking the server.

// The GM may look through a player's eyes, and every request then says whose.
export function address(path) {
  const url = new URL(path, location.href);
  const player = new URLSearchParams(location.search).get("as");
  if (player) url.searchParams.set("as", player);
  return url;
}

export class Refused extends Error {}

export async function request(path, body, { id, signal } = {}) {
  const headers = { "content-type": "application/json", "tablelaw-page": "1", ...(id && { "idempotency-key": id }) };
  const response = await fetch(address(path), { headers, signal, ...(body && { method: "POST", body: JSON.stringify(body) }) });
  const json = response.headers.get("content-type")?.includes("json");
  if (response.ok) return json ? response.json() : response.text();
  // What is not our own refusal came from a proxy, and the command may still have run.
  if (!json) throw new Error(response.statusText);
  const { error, ...advice } = await response.json();
  throw Object.assign(new Refused(error), advice);
}

export const why = (error) => (error instanceof Refused ? error.message : "The table cannot be reached. Try again.");
