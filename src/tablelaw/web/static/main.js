// The page's behaviour, by the data- attributes of its elements.

import { closeDialog, openDialog, preview, refreshDialog } from "./dialog.js";
import { send } from "./forms.js";
import { follow } from "./live.js";
import { $, $$, address, copy, remember, soon } from "./page.js";
import { markUnread } from "./unread.js";

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

// The second click of a double click may land on a button that the first one put there.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

on("submit", "form[data-post]", (form, event) => {
  event.preventDefault();
  send(form, event.submitter);
});
on("change", "[data-on-change]", (form) => form.requestSubmit());
on("click", "[data-open]", (button) => openDialog(button.dataset.open));
on("click", "[data-close]", closeDialog);
on("click", "#toast", (box) => box.replaceChildren());
document.addEventListener("keydown", (event) => event.key === "Escape" && $("#toast").replaceChildren());
on("click", "a[href^='/']:not([data-as-gm])", (link) => (link.href = address(link.href)));
on("change", "[data-refresh]", refreshDialog);
on("change", "[data-remember]", (input) => remember(input.name, input.value));
on("input", "[data-draft]", (box) => remember(box.dataset.draft, box.value));
on("sent", "form", (form) => $$("[data-draft]", form).forEach((box) => remember(box.dataset.draft, "")));
on("input", "[data-odds] [name^=fields], [data-preview] [name]", () => preview());
on("input", "[data-filter]", filter);

// One attack has one target, and a full attack may have several.
on("input", "[data-post$='/attack'] [name='fields.targets']", (box) => {
  if (!box.form.elements["fields.full"]?.checked) $$("[name='fields.targets']", box.form).forEach((each) => (each.checked &&= each === box));
});

on("click", "[data-fill]", (button) => {
  const input = button.form.elements[button.dataset.fill];
  input.value = input.dataset.kind === "texts" && input.value ? `${input.value}, ${button.value}` : button.value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

on("click", "[data-copy]", async (button) => {
  const words = button.textContent;
  button.textContent = (await copy(document.getElementById(button.dataset.copy))) ? "Copied" : "Select it, and copy";
  setTimeout(() => (button.textContent = words), 2000);
});

on("change", "[data-load]", async (input) => {
  const box = input.form.elements[input.dataset.load];
  if (input.files.length) box.value = decode(new Uint8Array(await input.files[0].arrayBuffer()));
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

on("click", "[data-theme-switch]", () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  remember("theme", (root.dataset.theme = dark ? "light" : "dark"));
});

function decode(bytes) {
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

function filter(input) {
  const wanted = input.value.trim().toLowerCase();
  for (const each of $$(input.dataset.filter)) each.hidden = !each.textContent.toLowerCase().includes(wanted);
}

function span(seconds) {
  const [size, unit] = [[86400 * 2, "d"], [3600 * 2, "h"], [120, "min"], [2, "s"]].find(([least]) => seconds >= least) ?? [2, "s"];
  return `${Math.max(0, Math.floor((2 * seconds) / size))} ${unit}`;
}

function tick() {
  const now = Date.now() / 1000;
  for (const time of $$("[data-since]")) time.textContent = span(now - time.dataset.since);
  for (const time of $$("[data-until]")) time.textContent = span(time.dataset.until - now);
}

function decorate() {
  tick();
  markUnread();
  $$("[data-filter]").forEach(filter);
}

const refreshSoon = soon(refreshDialog, 250);
document.addEventListener("drawn", decorate);
document.addEventListener("changed", () => {
  decorate();
  refreshSoon();
});
decorate();
setInterval(tick, 1000);
if (document.body.dataset.live) follow();
