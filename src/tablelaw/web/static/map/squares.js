// The map as the server last drew it, and the names of its squares.

import { $ } from "../lib/page.js";

let known = { text: null, facts: null };
export function facts() {
  const text = $("#map")?.dataset.map ?? "null";
  if (text !== known.text) known = { text, facts: JSON.parse(text) };
  return known.facts;
}

const column = (x) => (x >= 26 ? column(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));
export const nameOf = ([x, y]) => `${column(x)}${y + 1}`;

export function squareOf(name) {
  const [, letters, row] = name.toUpperCase().match(/^([A-Z]{1,3})(\d{1,4})$/) ?? [];
  return letters && [[...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1, row - 1];
}

const within = (number, count) => Math.max(0, Math.min(count - 1, number));
export const nearest = ([x, y]) => [within(x, facts().width), within(y, facts().height)];
export const same = (one, other) => String(one) === String(other);
export const tokenOf = (name) => facts().tokens.find((token) => token.name === name);

// The living come before the dead, and the small before the big.
export function tokensAt([x, y]) {
  const there = facts().tokens.filter((each) => x >= each.x && x < each.x + each.size && y >= each.y && y < each.y + each.size);
  return there.sort((one, other) => (one.looks === "dead") - (other.looks === "dead") || one.size - other.size);
}

const GROUNDS = { ".": "floor", "#": "wall", "~": "difficult ground", "?": "not seen yet" };
export function describe(square) {
  const there = tokensAt(square).map((token) => `${token.name}: ${token.about}.`);
  return there.join(" ") || `${nameOf(square)}: ${GROUNDS[facts().rows[square[1]]?.[square[0]]] ?? "off the map"}.`;
}
