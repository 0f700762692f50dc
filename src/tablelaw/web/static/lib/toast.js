// A notice at the foot of the page.

import { $, make } from "./page.js";

let fading;
export function toast(lines, trouble = false) {
  const box = $("#toast");
  box.replaceChildren(...lines.map((line) => make("p", line)));
  box.hidePopover(); // shown afresh, it stands above an open dialog
  box.showPopover();
  box.classList.toggle("trouble", trouble);
  clearTimeout(fading);
  fading = setTimeout(() => box.replaceChildren(), 3500 + Math.min(lines.join("").length * 30, 7000));
}

// What has to be read through or acted on stays until it is dismissed.
export function keepToast() {
  clearTimeout(fading);
  $("#toast").append(make("button", "Dismiss", "small"));
}
