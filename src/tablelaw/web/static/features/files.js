// A chosen file is read into the field that data-load names.

import { on } from "../lib/page.js";

function decode(bytes) {
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

on("change", "[data-load]", async (input) => {
  const box = input.form.elements[input.dataset.load];
  if (input.files.length) box.value = decode(new Uint8Array(await input.files[0].arrayBuffer()));
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
