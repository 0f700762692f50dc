// What the page draws over the server's map: who is chosen, a path, an area, a block to paint and the keyboard's square.

import { $ } from "../lib/page.js";
import { facts, squareOf, tokenOf } from "./squares.js";

function shape(tag, className, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: className, ...attributes })) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

function box(className, [x, y], across = 1, down = across) {
  const { unit } = facts();
  return shape("rect", className, { x: x * unit, y: y * unit, width: across * unit, height: down * unit, rx: 3 });
}

function label(className, [x, y], words) {
  return shape("text", `map-label ${className}`, { x: x * facts().unit, y: y * facts().unit }, words);
}

function singledOut(names = []) {
  const { unit } = facts();
  return names.map(tokenOf).filter(Boolean).flatMap(({ x, y, size }) => [
    box("map-struck", [x, y], size),
    shape("circle", "map-alarm", { cx: (x + 0.1) * unit, cy: (y + size - 0.1) * unit, r: 9 }),
    label("alarmed", [x + 0.1, y + size + 0.02], "!"),
  ]);
}

function route(token, { path, feet }) {
  const squares = [[token.x, token.y], ...path.map(squareOf)];
  const points = squares.map((square) => square.map((each) => (each + token.size / 2) * facts().unit)).join(" ");
  const [x, y] = squares.at(-1);
  return {
    line: [shape("polyline", "map-path halo", { points }), shape("polyline", "map-path", { points })],
    end: [box("map-goal", [x, y], token.size), label("", [x + token.size / 2, y + token.size / 2 + 0.12], `${feet} ft`)],
  };
}

export function mark({ actor, goal, seen, block, cursor }) {
  const token = tokenOf(actor);
  const [under, over] = [[], []];
  if (seen?.squares) {
    const { unit } = facts();
    const d = seen.squares.map(squareOf).map(([x, y]) => `M${x * unit} ${y * unit}h${unit}v${unit}h${-unit}z`).join("");
    under.push(shape("path", "map-area", { d }));
  }
  if (token) under.push(box("map-chosen", [token.x, token.y], token.size));
  if (token && seen?.path) {
    const { line, end } = route(token, seen);
    under.push(...line);
    over.push(...end);
  } else if (goal) over.push(box(seen?.refused ? "map-barred" : "map-cursor", goal));
  over.push(...singledOut(seen?.provokes), ...singledOut(seen?.caught));
  if (block) {
    const [[x, y], [toX, toY]] = block;
    over.push(box("map-goal", [Math.min(x, toX), Math.min(y, toY)], Math.abs(x - toX) + 1, Math.abs(y - toY) + 1));
  }
  if (cursor) over.push(box("map-cursor keyed", cursor));
  $("#map-under").replaceChildren(...under);
  $("#map-over").replaceChildren(...over);
}
