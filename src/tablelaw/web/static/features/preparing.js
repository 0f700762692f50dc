// Encounters and the bestiary.

import { base64, MAX_BYTES, tooLarge } from "../lib/files.js";
import { recall, remember } from "../lib/memory.js";
import { morph } from "../lib/morph.js";
import { $, make, on, soon, whenDrawn } from "../lib/page.js";
import { request, why } from "../lib/request.js";

const MAX_FILES = 50;
const counted = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
const say = (...lines) => $("#shelving .notes").replaceChildren(...lines.map((line) => make("p", line)));
let asked = 0;

async function search() {
  const mine = ++asked;
  try {
    const html = await request(`/dialogs/bestiary?words=${encodeURIComponent($("#bestiary-words").value)}`);
    if (mine === asked) morph($("#bestiary"), html);
    if ($("[data-bare]")) $("#shelving details").open = true;
  } catch (error) {
    $("#bestiary").replaceChildren(make("p", why(error), "warning"));
  }
}

const encoded = async (file) => ({ name: file.name, content: await base64(file) });

function* batches(files) {
  let [batch, size] = [[], 0];
  for (const file of files) {
    if (batch.length === MAX_FILES || size + file.size > MAX_BYTES) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(file);
    size += file.size;
  }
  if (batch.length) yield batch;
}

// Whether all were kept.
async function keep(files) {
  const faults = files.filter((file) => file.size > MAX_BYTES).map((file) => `${file.name} ${tooLarge(MAX_BYTES)}`);
  const kept = {};
  let done = 0;
  for (const batch of batches(files.filter((file) => file.size <= MAX_BYTES))) {
    say(`Reading ${counted(files.length, "file")}…${done ? ` ${done} done.` : ""}`);
    try {
      const reply = await request("/api/bestiary", { files: await Promise.all(batch.map(encoded)) });
      Object.assign(kept, reply.kept);
      faults.push(...reply.errors.map(({ file, message }) => `${file}: ${message}`));
    } catch (error) {
      faults.push(...batch.map((file) => `${file.name || "The pasted text"}: ${why(error)}`));
    }
    done += batch.length;
  }
  const total = Object.values(kept).reduce((sum, each) => sum + each, 0);
  say(...(total ? [`Kept ${counted(total, "creature")}.`] : []), ...faults.map((fault) => `Not kept: ${fault}`));
  await search();
  return !faults.length;
}

on("change", "#shelving [type=file]", async (input) => {
  await keep([...input.files]);
  input.value = "";
});
on("submit", "#shelving", async (form, event) => {
  event.preventDefault();
  if (await keep([new File([$("textarea", form).value], "")])) form.reset();
});
on("click", "[data-unshelve]", async ({ dataset: { unshelve: name } }) => {
  if (!confirm(`Delete ${name} from the bestiary? This cannot be undone.`)) return;
  await request("/api/commands/bestiary", { fields: { drop: [name] } }).then(() => say(`Deleted ${name}.`), (error) => say(why(error)));
  search();
});
on("input", "#bestiary-words", soon(search, 150));
if ($("#bestiary")) search();

// A creature from the bestiary most likely goes where the last one went.
on("sending", "form:has([name=encounter])", (form) => remember("encounter", form.elements.encounter.value.trim()));
on("click", "button[data-encounter]", (button) => (button.form.elements.encounter.value = button.value));
whenDrawn(() => {
  const last = $(`[data-encounter][value="${CSS.escape(recall("encounter") ?? "")}"]`);
  if (last && document.activeElement.id === "dialog-title") last.form.elements.encounter.value ||= last.value;
});

on("sent", "[data-then]", (form) => setTimeout(() => location.assign(form.dataset.then)));
