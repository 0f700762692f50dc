// A search box hides what data-filter selects, unless it has the words.

import { $$, on, whenDrawn } from "../lib/page.js";

function filter(input) {
  const wanted = input.value.trim().toLowerCase();
  for (const each of $$(input.dataset.filter)) each.hidden = !each.textContent.toLowerCase().includes(wanted);
}

on("input", "[data-filter]", filter);
whenDrawn(() => $$("[data-filter]").forEach(filter));
