// When a question comes or goes, or the button just pressed does, others move under the finger.
// They take no tap until there has been time to read them.

import { $, $$, on } from "../lib/page.js";

const TO_READ = 900;
const asked = () => $$(".question").map((form) => form.id).join();
const timers = new Map();
let shown = asked();
let pressed = null;

function hold(part) {
  part.ariaDisabled = "true";
  clearTimeout(timers.get(part));
  timers.set(part, setTimeout(() => (part.ariaDisabled = null), TO_READ));
}

on("sending", ".play form", (form) => (pressed = form));
document.addEventListener("changed", () => {
  if (asked() !== shown) hold($("#live-questions"));
  shown = asked();
  if (pressed?.isConnected === false) {
    pressed = null;
    hold($(".play"));
  }
});
