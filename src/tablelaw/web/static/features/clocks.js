// How long a question has waited, and how long it has left.

import { $$, whenDrawn } from "../lib/page.js";

function span(seconds) {
  const [size, unit] = [[86400 * 2, "d"], [3600 * 2, "h"], [120, "min"], [2, "s"]].find(([least]) => seconds >= least) ?? [2, "s"];
  return `${Math.max(0, Math.floor((2 * seconds) / size))} ${unit}`;
}

function tick() {
  const now = Date.now() / 1000;
  for (const time of $$("[data-since]")) time.textContent = span(now - time.dataset.since);
  for (const time of $$("[data-until]")) time.textContent = span(time.dataset.until - now);
}

whenDrawn(tick);
setInterval(tick, 1000);
