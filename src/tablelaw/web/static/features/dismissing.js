// Advice that was waved away stays away in this browser, until it has something else to say.

import { recall, remember } from "../lib/memory.js";
import { $, $$, on, whenDrawn } from "../lib/page.js";

const key = (advice) => `dismissed ${$("h1")?.textContent} ${advice.dataset.dismissible}`;

on("click", "[data-dismiss]", (button) => {
  const advice = button.closest("[data-dismissible]");
  remember(key(advice), "1");
  advice.hidden = true;
});
whenDrawn(() => $$("[data-dismissible]").forEach((advice) => (advice.hidden = Boolean(recall(key(advice))))));
