// The simulator's form stays as it was left, unless a link has named an encounter.

import { recall, remember } from "../lib/memory.js";
import { $, $$, on } from "../lib/page.js";

const ticks = (input) => input.matches("[type=checkbox], [type=radio]");
// Several fields share a name, and tell themselves apart by their value, their side or their place.
const keyOf = (input) => [input.name, ticks(input) ? input.value : input.dataset.prefix ?? $$("#day select").indexOf(input)].join();
const fields = () => $$("#trial [name]");

function choose(input, value) {
  if (ticks(input)) input.checked = value;
  else if (!input.options || [...input.options].some((each) => each.value === value)) input.value = value;
}

function keep() {
  remember("trial", JSON.stringify(Object.fromEntries(fields().map((input) => [keyOf(input), ticks(input) ? input.checked : input.value]))));
}

// A day has no gaps.
function closeRanks(names = $$("#day select").map((each) => each.value).filter(Boolean)) {
  $$("#day select").forEach((each) => (each.value = ""));
  $$("#day select").forEach((each, place) => choose(each, names[place] ?? ""));
}

on("change", "#trial", (form, { target }) => {
  if (target.closest("#day")) closeRanks(target.value || target !== $("#day select") ? undefined : []);
  keep();
});
on("sent", "#trial", () => setTimeout(() => $("#live-result").scrollIntoView({ block: "nearest" }), 400));

if ($("#trial")) {
  const kept = JSON.parse(recall("trial") ?? "{}");
  for (const input of fields()) if (keyOf(input) in kept) choose(input, kept[keyOf(input)]);
  const named = new URLSearchParams(location.search).get("encounter");
  closeRanks(named ? [named] : undefined);
  // What has been set is not left folded away.
  const isSet = (input) => (ticks(input) ? input.checked : input.options ? input.selectedIndex > 0 : input.value !== input.defaultValue);
  for (const fold of $$("#trial details")) fold.open = $$("[name]", fold).some(isSet);
  if (named) {
    keep();
    history.replaceState(null, "", location.pathname);
  }
}
