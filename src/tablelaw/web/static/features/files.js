// A chosen file is read into the field that data-load names. A campaign's own file goes to data-load-campaign.

import { base64, MAX_BYTES, tooLarge } from "../lib/files.js";
import { $, on } from "../lib/page.js";
import { Refused, request, why } from "../lib/request.js";
import { complain } from "../lib/sending.js";

const MAX_BACKUP_BYTES = 24_000_000; // it goes as the text that it is
const isBackup = (bytes) => String.fromCharCode(bytes[0]) === "{";
const isCampaign = (bytes) => String.fromCharCode(...bytes) === "SQLite format 3";

on("change", "[data-load]", async (input) => {
  const { form, dataset, files: [file] } = input;
  if (!file) return;
  const [box, whole] = [form.elements[dataset.load], form.elements[dataset.loadCampaign]];
  const refuse = (cause) => {
    input.value = "";
    complain(form, new Refused(`${file.name} ${cause}`));
  };
  if (whole) box.value = whole.value = "";
  const bytes = new Uint8Array(await file.slice(0, 15).arrayBuffer());
  const backup = whole && isBackup(bytes);
  const most = backup ? MAX_BACKUP_BYTES : MAX_BYTES;
  if (file.size > most) return refuse(tooLarge(most));
  if (isCampaign(bytes) && !whole) return refuse("is a whole campaign, and this takes text.");
  if (isCampaign(bytes)) whole.value = await base64(file);
  else if (backup) box.value = await file.text();
  else {
    const read = await request("/files/text", { file: await base64(file) }).catch((error) => ({ error }));
    if (read.error) return refuse(`was not read. ${why(read.error)}`);
    if (!read.text.trim()) return refuse("is empty.");
    box.value = read.text;
  }
  $(".problem[data-keep]", form)?.replaceChildren();
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
