// A form becomes JSON by its fields' names and their data-kind.

import { $$ } from "./page.js";

const parts = (text, between) => text.split(between).map((each) => each.trim()).filter(Boolean);
const KINDS = {
  text: (value) => value,
  json: (value) => JSON.parse(value),
  number: Number,
  switch: () => true,
  texts: (value) => parts(value, /[,\n]/),
  list: (value, had = []) => [...had, value],
  joined: (value, had, input) => (had ? had + (input.dataset.between ?? ",") + value : value),
  map: (value, had, input) => ({ ...had, [input.dataset.key]: value }),
  dice: (value, had = []) => [...had, ...parts(value, /\n|[,;]?\s+(?=[a-z][\w.-]*=)/i)],
};

export function bodyOf(form, button) {
  const body = JSON.parse(form.dataset.body ?? "{}");
  for (const input of $$("[name]", form)) {
    const { kind = "text", prefix = "", ifChanged } = input.dataset;
    const value = input.value.trim();
    if (input.matches("button") ? input !== button : ifChanged === undefined ? !value : value === input.defaultValue) continue;
    if (input.matches("[type=checkbox], [type=radio]") && !input.checked) continue;
    const [outer, inner] = input.name.split(".");
    const [place, key] = inner ? [(body[outer] ??= {}), inner] : [body, outer];
    const more = input.dataset.with && document.getElementById(input.dataset.with).value; // another control completes it
    place[key] = KINDS[kind](prefix + value + (more ? input.dataset.by + more : ""), place[key], input);
  }
  return body;
}
