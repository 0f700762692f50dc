// The one dialog. The server draws what is in it, and draws it again as the table changes.

import { bodyOf } from "./body.js";
import { recall } from "./memory.js";
import { morph } from "./morph.js";
import { $, $$, make, soon } from "./page.js";
import { address, request, why } from "./request.js";
import { toast } from "./toast.js";

const dialog = $("#dialog");
let shown = null; // the address of what is open
let asked = 0;
let opening = 0;
let refreshing = 0;

export async function openDialog(path) {
  const url = address(path);
  if (url.pathname === "/dialogs/post" && recall("format")) url.searchParams.set("format", recall("format"));
  const mine = ++opening;
  try {
    const html = await request(url);
    if (mine !== opening) return; // a later tap has asked for another
    dialog.close();
    dialog.innerHTML = html;
    shown = url;
    for (const box of $$("[data-draft]", dialog)) box.value = recall(box.dataset.draft) ?? "";
    dialog.showModal();
    dialog.scrollTop = 0;
    document.dispatchEvent(new Event("drawn"));
    preview();
  } catch (error) {
    toast([why(error)], true);
  }
}

export function closeDialog() {
  shown = null;
  dialog.close();
}

// Whether it was drawn again.
export async function refreshDialog(input) {
  if (!dialog.open || !shown) return;
  if (input && (input.type !== "checkbox" || input.checked)) {
    shown.searchParams.set(input.name.replace("fields.", ""), input.value);
  }
  const url = shown;
  const mine = ++refreshing;
  const html = await request(url).catch(() => null); // what is typed stays, whatever is wrong
  if (html === null || url !== shown || mine !== refreshing) return;
  const ticked = $$("[type=checkbox]", dialog).map((box) => [box, box.checked]);
  morph(dialog, html);
  for (const [box, checked] of ticked) box.checked = checked;
  document.dispatchEvent(new Event("drawn"));
  preview();
  return true;
}

// What was read from a paste, or the odds of a roll, as the form now stands.
export const preview = soon(async () => {
  const form = $("[data-preview], [data-odds]", dialog);
  if (!form || !dialog.open) return;
  const mine = ++asked;
  const box = $(".preview, .odds", form);
  const body = bodyOf(form);
  try {
    const html = await request(form.dataset.preview ?? form.dataset.odds, body);
    if (mine !== asked) return;
    morph(box, html);
    const chances = JSON.parse($("[data-chances]", box)?.dataset.chances ?? "{}");
    for (const chance of $$(".chance", form)) chance.textContent = chances[$("input", chance.closest("label")).value] ?? "";
  } catch (error) {
    if (mine === asked) box.replaceChildren(make("p", why(error), "warning"));
  }
}, 150);

export function showLink({ player, url }) {
  shown = null;
  dialog.replaceChildren($("#link-dialog").content.cloneNode(true));
  $("h2", dialog).textContent = `A link for ${player ?? "the GM"}`;
  $("textarea", dialog).value = url;
  dialog.showModal();
}
