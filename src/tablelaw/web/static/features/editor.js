// The character editor. Only the fields that were changed are sent, each as it was drawn and as it is now.

import { recall, remember } from "../lib/memory.js";
import { morph } from "../lib/morph.js";
import { $, $$, on, soon } from "../lib/page.js";
import { give } from "../lib/queue.js";
import { Refused, address, request } from "../lib/request.js";
import { complain } from "../lib/sending.js";

const form = $("#editor");
const fields = new Map($$("[data-field]").map((field) => [field.dataset.field, field]));
const valueOf = (cell) => (cell.type === "checkbox" && !cell.checked ? "" : cell.value);
const rowsOf = (field) => $$(".line", field).map((line) => $$("[data-cell]", line).map(valueOf));
const drawn = new Map([...fields].map(([key, field]) => [key, rowsOf(field)]));
const kept = form && `editor/${form.dataset.seat}/${form.dataset.name}`;
let asked = 0;
let pressed = false; // until Save is pressed, a slip is not shown in the field being typed in, or in one never touched

function draft() {
  const changes = [...fields].map(([key, field]) => [key, { was: drawn.get(key), now: rowsOf(field) }]);
  const changed = changes.filter(([, { was, now }]) => JSON.stringify(was) !== JSON.stringify(now));
  return { name: form.dataset.name, changes: Object.fromEntries(changed), follow: $("#follow")?.checked, foe: $("#foe")?.checked };
}

function addLine(field) {
  $(".lines", field).append($("template", field).content.cloneNode(true));
  return $(".line:last-child", field);
}

function resume({ changes, follow = true, foe }) {
  for (const [key, { was, now }] of Object.entries(changes)) {
    const field = fields.get(key);
    if (!field) continue;
    drawn.set(key, was);
    if ($("template", field)) $(".lines", field).replaceChildren();
    for (const values of now) {
      const cells = $$("[data-cell]", $("template", field) ? addLine(field) : field);
      cells.forEach((cell, at) => (cell.type === "checkbox" ? (cell.checked = Boolean(values[at])) : (cell.value = values[at] ?? "")));
    }
    field.closest("details").open = true;
    $("#resumed").hidden = false;
  }
  if ($("#follow")) $("#follow").checked = follow;
  if (foe) $("#foe").checked = true;
}

function show({ slips, doubts, figures, outcome, budget }, changes) {
  for (const [key, field] of fields) {
    const typing = $(".lines", field).contains(document.activeElement) && !$(".slip", field).textContent;
    const due = pressed || (key in changes && !typing);
    const slip = due && slips[key];
    $(".slip", field).textContent = slip || (due && doubts[key]) || "";
    field.classList.toggle("slipped", Boolean(slip));
    for (const cell of $$("[data-cell]:not([type=hidden])", field)) cell.ariaInvalid = slip ? "true" : null;
  }
  for (const cell of $$("[data-figure]")) cell.placeholder = figures[cell.dataset.figure] ?? "";
  $(".problem", form).textContent = slips[""] ?? "";
  $("#budget").textContent = budget;
  $("#budget").classList.toggle("over", budget.endsWith("over"));
  morph($("#outcome"), outcome);
}

async function trial() {
  const [mine, body] = [++asked, { draft: draft() }];
  const reply = await request("/editor/trial", body);
  if (mine === asked) show(reply, body.draft.changes);
  return reply;
}

const check = soon(() => trial().catch((error) => complain(form, error)), 300);

function changed() {
  const now = draft();
  remember(kept, Object.keys(now.changes).length && JSON.stringify(now));
  check();
}

async function save() {
  pressed = true;
  const { slips } = await trial();
  const slipped = [...fields].filter(([key]) => key in slips).map(([, field]) => field);
  for (const field of slipped) field.closest("details").open = true;
  if (slipped.length) return $("[data-cell]", slipped[0])?.focus();
  if (slips[""]) throw new Refused(slips[""]);
  await give("/editor/save", { draft: draft() });
  remember(kept, "");
  setTimeout(() => location.assign(address("/"))); // once the queue has let go of the page
  return new Promise(() => {}); // the form stays busy until the page is gone
}

if (form) {
  const earlier = recall(kept) ?? form.dataset.proposed;
  if (earlier) resume(JSON.parse(earlier));
  check();
  form.addEventListener("input", changed);
  form.addEventListener("focusout", check);
  document.addEventListener("changed", check);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await save().catch((error) => complain(form, error));
    form.ariaBusy = null;
  });
  // A browser slows to a crawl when many boxes share a long list, so a box has its list only while it is in use.
  on("focusin", "[data-list]", (cell) => cell.setAttribute("list", cell.dataset.list));
  on("focusout", "[data-list]", (cell) => cell.removeAttribute("list"));
  on("click", "#editor [data-add]", (button) => {
    const line = addLine(button.closest("[data-field]"));
    for (const cell of $$(".steps input", line)) cell.value = 1;
    $("[data-cell]", line).focus();
  });
  on("click", "#editor [data-drop]", (button) => {
    $("[data-add]", button.closest("[data-field]")).focus();
    button.closest(".line").remove();
    changed();
  });
  on("click", "#editor [data-step]", (button) => {
    const cell = $("input", button.parentElement);
    cell.value = (Number(cell.value) || 0) + Number(button.dataset.step);
    changed();
  });
  // Enter goes on to the next box or row, and never saves half a character.
  on("keydown", "#editor input[data-cell]", (cell, event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const stops = $$("[data-cell]:not([type=hidden]), [data-add], summary", form).filter((each) => each.checkVisibility());
    stops[stops.indexOf(cell) + 1]?.focus();
  });
  on("click", "[data-cancel]", () => remember(kept, ""));
  on("click", "[data-start-over]", () => {
    remember(kept, JSON.stringify({ changes: {} }));
    location.reload();
  });
  // After a level, the form is drawn anew, and what was typed comes back.
  on("sent", "dialog form[data-post$='/level']", () => setTimeout(() => location.reload()));
}
