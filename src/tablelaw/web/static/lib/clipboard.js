// Whether the text reached the clipboard. Call it in answer to a tap.

import { $, make } from "./page.js";

export async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => bySelecting(text));
  return bySelecting(text); // plain HTTP has no clipboard API
}

function bySelecting(text) {
  const focused = document.activeElement;
  const box = Object.assign(make("textarea", text, "skip"), { readOnly: true });
  ($("dialog[open]") ?? document.body).append(box);
  box.focus({ preventScroll: true });
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  focused?.focus({ preventScroll: true });
  return copied;
}
