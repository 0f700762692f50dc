// Correcting how a pasted thread is read. The corrections are hidden fields of its form.

import { preview } from "../lib/dialog.js";
import { $, make, on } from "../lib/page.js";

const kept = (at) => $(`#corrections [data-at="${at}"]`);

function correct(at, words) {
  kept(at)?.remove();
  if (words.trim()) {
    const field = Object.assign(make("input", ""), { type: "hidden", name: "corrections", value: `${at}=${words}` });
    Object.assign(field.dataset, { kind: "list", at });
    $("#corrections").append(field);
  }
  $(".thread .problem").replaceChildren();
  preview();
}

on("click", "[data-correct]", (button) => {
  correct(button.dataset.correct, button.getAttribute("value") ?? $("input", button.parentNode).value);
});
on("keydown", "[data-reword]", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  correct(input.dataset.reword, input.value);
});

// Corrections go by the numbers of the lines, so one is dropped when its line is no longer there.
let before = [];
const linesIn = (box) => box.value.trim().split("\n");
on("beforeinput", ".thread textarea", (box) => (before = linesIn(box)));
on("input", ".thread textarea", (box) => {
  const now = linesIn(box);
  for (const field of [...$("#corrections").children]) {
    const index = parseInt(field.dataset.at) - 1;
    if (now[index] !== before[index]) field.remove();
  }
});

// A post in doubt is not sent. The line that has to be settled is shown in its place.
on("click", ".thread footer .primary", (button, event) => {
  const fault = $("[data-doubt]", button.form) && $(".faulty summary", button.form);
  if (!fault) return;
  event.preventDefault();
  fault.parentNode.open = true;
  fault.scrollIntoView({ block: "center" });
  fault.focus();
});
