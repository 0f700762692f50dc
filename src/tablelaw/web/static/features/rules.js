// Whether a stock rule can be switched off takes the server a moment, so it is asked when the rule is unfolded.

import { $$, make, whenDrawn } from "../lib/page.js";
import { request, why } from "../lib/request.js";

const asked = new WeakSet();

async function fetchSwitch(place) {
  asked.add(place);
  try {
    place.innerHTML = await request(place.dataset.switch);
  } catch (error) {
    asked.delete(place);
    place.replaceChildren(make("p", why(error), "warning"));
  }
}

const fetchSwitches = () => $$("details[open] > [data-switch]").filter((place) => !asked.has(place)).forEach(fetchSwitch);
document.addEventListener("toggle", fetchSwitches, true);
whenDrawn(fetchSwitches);
