// data-copy names the box whose text a button copies.

import { copy } from "../lib/clipboard.js";
import { on } from "../lib/page.js";

on("click", "[data-copy]", async (button) => {
  const box = document.getElementById(button.dataset.copy);
  const copied = await copy(box.value);
  const words = (button.dataset.words ??= button.textContent);
  button.textContent = copied ? "Copied" : "Select it, and copy";
  if (!copied) box.select();
  setTimeout(() => (button.textContent = words), 2000);
});
on("sending", "[data-copy-all]", (form) => copy([...form.querySelectorAll("textarea")].map((box) => box.value).join("\n\n")));
