// Help with filling in a form.

import { remember } from "../lib/memory.js";
import { $$, on } from "../lib/page.js";

on("change", "[data-remember]", (input) => remember(input.name, input.value));
on("input", "[data-draft]", (box) => remember(box.dataset.draft, box.value));
on("sent", "form", (form) => $$("[data-draft]", form).forEach((box) => remember(box.dataset.draft, "")));

on("click", "[data-fill]", (button) => {
  const input = button.form.elements[button.dataset.fill];
  input.value = input.dataset.kind === "texts" && input.value ? `${input.value}, ${button.value}` : button.value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
