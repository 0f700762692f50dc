// A chosen file is read into the field that data-load names. A campaign's own file goes to data-load-campaign.

import { $, on } from "../lib/page.js";
import { Refused } from "../lib/request.js";
import { complain } from "../lib/sending.js";

const MAX_BYTES = 5_000_000;
const isCampaign = (bytes) => String.fromCharCode(...bytes.subarray(0, 15)) === "SQLite format 3";
const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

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
  const { form, dataset, files: [file] } = input;
  if (!file) return;
  const [box, whole] = [form.elements[dataset.load], form.elements[dataset.loadCampaign]];
  const refuse = (why) => {
    input.value = "";
    complain(form, new Refused(`${file.name} ${why}`));
  };
  if (whole) box.value = whole.value = "";
  if (file.size > MAX_BYTES) return refuse("is too large to send from a page. The terminal can read it.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (isCampaign(bytes) && !whole) return refuse("is a whole campaign, and this takes text.");
  if (isCampaign(bytes)) whole.value = base64(bytes);
  else if (decode(bytes).trim()) box.value = decode(bytes);
  else return refuse("is empty.");
  $(".problem[data-keep]", form)?.replaceChildren();
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
