// The foes' turn. Each action is a small form, and they are sent together.

import { bodyOf } from "../lib/body.js";
import { morph } from "../lib/morph.js";
import { $, $$, make, on } from "../lib/page.js";
import { request } from "../lib/request.js";
import { complain } from "../lib/sending.js";

const latest = new WeakMap();

// A slow reply must not put back what has been changed since.
async function draw(row, deed) {
  latest.set(row, deed);
  try {
    const html = await request("/dialogs/deed", deed);
    if (latest.get(row) === deed) morph(row, html);
  } catch (error) {
    if ($("#foes")) complain($("#foes"), error);
  }
}

on("change", "[data-deed]", (form, { target }) => {
  // One attack has one target, and a full attack may have several.
  if (target.name === "fields.targets" && target.checked && form.elements.command.value === "attack" && !form.elements["fields.full"]?.checked) {
    for (const box of $$("[name='fields.targets']", form)) box.checked = box === target;
  }
  const deed = bodyOf(form);
  if (target.name === "command") deed.fields = { name: deed.fields.name, targets: deed.fields.targets };
  $("#foes .problem").replaceChildren();
  draw(form.parentNode, deed);
});
on("submit", "[data-deed]", (form, event) => event.preventDefault());

on("click", "[data-another]", async (button) => {
  const row = make("li", "");
  await draw(row, { command: "attack", fields: { name: button.dataset.another } });
  if (!row.firstChild) return;
  $(".plan").append(row);
  $("select", row).focus();
});
on("click", "[data-earlier]", (button) => {
  const row = button.closest("li");
  if (row.previousElementSibling) row.after(row.previousElementSibling);
});
on("click", ".plan [data-drop]", (button) => {
  const row = button.closest("li");
  ($("summary", row.nextElementSibling ?? row.previousElementSibling ?? make("p", "")) ?? $("#foes .primary")).focus();
  row.remove();
});

// Ahead of the listener that sends it, and of "Do it anyway".
document.addEventListener("click", () => {
  if ($("#foes")) $("#foes").dataset.body = JSON.stringify({ deeds: $$("[data-deed]").map((form) => bodyOf(form)) });
}, true);
