// Mark what has happened since this browser last showed the story.

import { recall, remember } from "../lib/memory.js";
import { $, $$, whenDrawn } from "../lib/page.js";

const key = `read ${$("h1")?.textContent} ${$(".seat")?.textContent}`;
let read = Number(recall(key) ?? Infinity);

const entries = () => $$(".chronicle [data-entry]");
const newest = () => Number(entries()[0]?.dataset.entry ?? 0);

function markUnread() {
  if (!$(".player #unread")) return;
  read = Math.min(read, newest());
  for (const entry of entries()) entry.classList.toggle("unread", Number(entry.dataset.entry) > read);
  $("#unread").textContent = newest() > read ? `${newest() - read} new` : "";
  if (!document.hidden) remember(key, String(newest()));
}

whenDrawn(markUnread);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) read = newest();
  else markUnread();
});
