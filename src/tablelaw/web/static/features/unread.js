// A player's log marks what they have not had before their eyes.

import { recall, remember } from "../lib/memory.js";
import { $, $$, on, whenDrawn } from "../lib/page.js";

const TO_READ = 6000;
const key = `unread ${$("h1")?.textContent} ${$(".seat")?.textContent}`;
const number = (entry) => Number(entry.dataset.entry);
const entries = () => $$(".chronicle [data-entry]");
const reading = new Map(); // a timer for each marked entry that is in sight
let [newest = Infinity, ...marked] = JSON.parse(recall(key) ?? "[]");

const sight = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) {
    clearTimeout(reading.get(target));
    reading.delete(target);
    if (isIntersecting) reading.set(target, setTimeout(read, TO_READ, number(target)));
  }
}, { threshold: 0.2 });

function read(entry) {
  marked = marked.filter((each) => entry !== undefined && each !== entry);
  mark();
}

function mark() {
  const shown = entries().map(number);
  marked = shown.filter((entry) => entry > newest || marked.includes(entry));
  newest = shown[0] ?? 0;
  remember(key, JSON.stringify([newest, ...marked]));
  for (const entry of entries()) {
    const unread = entry.classList.toggle("unread", marked.includes(number(entry)));
    sight[unread && !document.hidden ? "observe" : "unobserve"](entry);
  }
  Object.assign($("#unread"), { hidden: !marked.length, textContent: `${marked.length} new` });
}

if ($("#unread")) {
  whenDrawn(mark);
  on("click", "#unread", () => read());
  on("sending", "form", () => read()); // whoever acts has caught up
  document.addEventListener("visibilitychange", () => {
    reading.forEach((timer) => clearTimeout(timer));
    mark();
  });
}
