// A form with data-post sends itself there.

import { on } from "../lib/page.js";
import { send } from "../lib/sending.js";

// The second click of a double click may land on a button that the first one put there.
let repeating = null;
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const doubled = event.detail > 1 && button && button !== repeating;
  if (doubled || button?.closest("[aria-disabled=true]")) {
    event.preventDefault();
    event.stopPropagation();
  } else repeating = button?.closest("[data-repeats]") && button;
}, true);

on("submit", "form[data-post]", (form, event) => {
  event.preventDefault();
  send(form, event.submitter);
});
