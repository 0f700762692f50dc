// data-copy names the box whose text a button copies.

import { copy } from "../lib/clipboard.js";
import { $, $$, on, whenDrawn } from "../lib/page.js";
import { Refused } from "../lib/request.js";
import { complain } from "../lib/sending.js";

const taken = new Set(); // the texts copied from the open dialog; one that changes has to be copied again

on("click", "[data-copy]", async (button) => {
  const box = document.getElementById(button.dataset.copy);
  const copied = await copy(box.value);
  const words = (button.dataset.words ??= button.textContent);
  button.textContent = copied ? "Copied" : "Select it, and copy";
  if (copied) taken.add(box.value);
  else box.select();
  nameTheStep();
  setTimeout(() => (button.textContent = words), 2000);
});

// A post may be several messages, and the clipboard holds one. It is marked as posted only when each has been copied.
const messages = (button) => $$("textarea[id^=message-]", button.form);
const left = (button) => messages(button).filter((box) => !taken.has(box.value));

function nameTheStep() {
  const button = $("[data-copy-in-turn]");
  if (!button) return;
  const [all, [next, ...later]] = [messages(button), left(button)];
  const which = all.length > 1 ? ` message ${all.indexOf(next) + 1} of ${all.length}` : "";
  button.textContent = !next ? "Mark as posted" : later.length ? `Copy${which}` : `Copy${which} and mark as posted`;
}

on("click", "[data-copy-in-turn]", async (button) => {
  const [next] = left(button);
  if (next && !(await copy(next.value))) {
    next.select();
    return complain(button.form, new Refused("This browser would not copy it. The text is selected: copy it yourself."));
  }
  if (next) taken.add(next.value);
  if (left(button).length) nameTheStep();
  else button.form.requestSubmit();
});
on("copy", "textarea[id^=message-]", (box) => {
  if (box.selectionEnd - box.selectionStart === box.value.length) taken.add(box.value);
  nameTheStep();
});
$("#dialog").addEventListener("close", () => {
  taken.clear();
  nameTheStep();
});
whenDrawn(nameTheStep);
