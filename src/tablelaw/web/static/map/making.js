// The GM's dialogs: a new map, and lining the grid up over a picture.

import { base64 } from "../lib/files.js";
import { $, $$, on, whenDrawn } from "../lib/page.js";
import { address, Refused } from "../lib/request.js";
import { complain, send } from "../lib/sending.js";

const WIDEST = 1400; // pixels of the canvas
const pictures = new WeakMap(); // by form

const counts = (form) => $$("[data-count]", form).map((input) => Math.min(Number(input.value), input.max || Infinity));
const margins = (form) => $$("[data-edge]", form).map((input) => Number(input.value));

function draw(form) {
  const picture = pictures.get(form);
  $(".map-lining", form).hidden = !picture;
  if (!picture) return;
  const canvas = $("canvas", form);
  const scale = WIDEST / Math.max(picture.width, picture.height);
  Object.assign(canvas, { width: picture.width * scale, height: picture.height * scale });
  const pen = canvas.getContext("2d");
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  const [left, top, right, bottom] = margins(form).map((pixels) => pixels * scale);
  const [wide, high] = [canvas.width - left - right, canvas.height - top - bottom];
  const [across, down] = counts(form);
  for (let x = 0; x <= across; x++) pen.rect(left + (wide * x) / across, top, 0, high);
  for (let y = 0; y <= down; y++) pen.rect(left, top + (high * y) / down, wide, 0);
  for (const [strokeStyle, lineWidth] of [["#fff", 5], ["#d0126e", 2.5]]) Object.assign(pen, { strokeStyle, lineWidth }).stroke();
}

async function lay(form, file) {
  pictures.set(form, file && (await createImageBitmap(file).catch(() => null))); // the server says what is wrong with it
  draw(form);
}

on("change", "#map-file", async ({ form, files: [file] }) => {
  for (const input of $$("[data-edge]", form)) input.value = 0;
  await lay(form, file);
  const picture = pictures.get(form);
  const [across, down] = $$("[data-count]", form);
  if (picture && down.value === down.defaultValue) down.value = Math.max(1, Math.round((across.value * picture.height) / picture.width));
  draw(form);
});
on("input", "[data-lining]", draw);

// A drag takes the edge of the grid that is nearest where it began.
on("pointerdown", ".map-lining canvas", (canvas, start) => {
  const form = canvas.closest("form");
  const { width, height } = pictures.get(form);
  const fromEdges = ({ offsetX, offsetY }) => {
    const [x, y] = [(offsetX * width) / canvas.clientWidth, (offsetY * height) / canvas.clientHeight];
    return [x, y, width - x, height - y];
  };
  const gaps = margins(form).map((margin, edge) => Math.abs(fromEdges(start)[edge] - margin));
  const edge = gaps.indexOf(Math.min(...gaps));
  canvas.setPointerCapture(start.pointerId);
  canvas.onpointermove = (event) => {
    if (!event.buttons) return;
    $$("[data-edge]", form)[edge].value = Math.max(0, Math.round(fromEdges(event)[edge]));
    draw(form);
  };
});

whenDrawn(async () => {
  const form = $("[data-lining^='/']");
  if (!form || pictures.has(form)) return;
  pictures.set(form, null);
  lay(form, await (await fetch(address(form.dataset.lining))).blob());
});

on("submit", "#map-new", async (form, event) => {
  event.preventDefault();
  const [[file], text, most] = [$("#map-file").files, $("#map-rows").value.trim(), Number(form.dataset.mostBytes)];
  if (file && text) return complain(form, new Refused("Give a picture or a text grid, not both."));
  if (file?.size > most) return complain(form, new Refused(`${file.name} is over the limit of ${most.toLocaleString("en")} bytes.`));
  const picked = { encounter: form.elements["fields.encounter"]?.value ?? "", masked: form.elements["fields.masked"].checked };
  const [left, top, right, bottom] = margins(form);
  const image = file && { image: { name: file.name, text: await base64(file) }, left, top, right, bottom };
  const fields = { ...picked, ...(text ? { file: { text } } : { size: counts(form).join("x"), ...image }) };
  form.dataset.post = `/api/commands/map/${text ? "load" : "new"}`;
  form.dataset.encounter = picked.encounter;
  send(form, null, { fields });
  delete form.dataset.post; // or the next submit would also send it as a plain form
});
