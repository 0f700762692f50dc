// A form that saves at each change (data-on-change), or that shows a stored value (data-stored), goes back to what
// the server holds once it has been answered. So a value that was refused never stays on show.

import { refreshDialog } from "../lib/dialog.js";
import { $, $$, on } from "../lib/page.js";
import { Refused } from "../lib/request.js";
import { complain, isSending, send } from "../lib/sending.js";
import { keepToast, toast } from "../lib/toast.js";

const edited = new WeakSet(); // typed in since it was last sent

on("input", "[data-on-change]", (form) => edited.add(form));
on("change", "[data-on-change]", (form) => {
  edited.delete(form);
  const invalid = $(":invalid", form);
  if (invalid) return complain(form, new Refused(invalid.validationMessage));
  $("[data-saved]")?.replaceChildren("Saving…");
  send(form);
});

async function showStored(form) {
  if (form.closest("dialog") && (await refreshDialog()) && !isSending(form) && !edited.has(form)) form.reset();
}

on("sent", "[data-on-change]", (form) => {
  // Until the server has drawn it again, what it has taken is what to go back to.
  for (const input of isSending(form) ? [] : $$("option, input", form)) {
    if (input.matches("option")) input.defaultSelected = input.selected;
    else if (!edited.has(form)) input.defaultValue = input.value;
  }
  showStored(form);
});
on("refused", "[data-on-change], [data-stored]", (form, { detail }) => {
  if ("onChange" in form.dataset) $("[data-saved]")?.replaceChildren(detail.unanswered ? "That may not be saved." : "That was not saved.");
  if (!isSending(form)) form.reset();
  showStored(form);
});

// Closing the dialog must not hide that something in it was not saved.
$("#dialog").addEventListener("close", ({ target }) => {
  const problems = $$("[data-on-change] .problem p", target).map((each) => each.textContent);
  for (const form of $$("[data-on-change]", target).filter((each) => edited.delete(each))) {
    const invalid = $(":invalid", form);
    if (invalid) problems.push(`${form.dataset.about}: ${invalid.validationMessage}`);
    else send(form);
  }
  if (!problems.length) return;
  toast(problems, true);
  keepToast();
});
