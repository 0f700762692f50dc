// A chosen file is read into the field that data-load names. A campaign's own file goes to data-load-campaign.

import { $, on } from "../lib/page.js";
import { Refused, request, why } from "../lib/request.js";
import { complain } from "../lib/sending.js";

const MAX_BYTES = 3_700_000;
const isCampaign = (bytes) => String.fromCharCode(...bytes.subarray(0, 15)) === "SQLite format 3";
const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

on("change", "[data-load]", async (input) => {
  const { form, dataset, files: [file] } = input;
  if (!file) return;
  const [box, whole] = [form.elements[dataset.load], form.elements[dataset.loadCampaign]];
  const refuse = (cause) => {
    input.value = "";
    complain(form, new Refused(`${file.name} ${cause}`));
  };
  if (whole) box.value = whole.value = "";
  if (file.size > MAX_BYTES) return refuse("is too large to send from a page. The terminal can read it.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (isCampaign(bytes) && !whole) return refuse("is a whole campaign, and this takes text.");
  if (isCampaign(bytes)) whole.value = base64(bytes);
  else {
    const read = await request("/files/text", { file: base64(bytes) }).catch((error) => ({ error }));
    if (read.error) return refuse(`was not read. ${why(read.error)}`);
    if (!read.text.trim()) return refuse("is empty.");
    box.value = read.text;
  }
  $(".problem[data-keep]", form)?.replaceChildren();
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
