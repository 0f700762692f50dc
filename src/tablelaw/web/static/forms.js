// Forms become JSON by their fields' names and data-kind, and are sent at most once.

import { closeDialog, openDialog, showLink } from "./dialog.js";
import { currentVersion, sawVersion } from "./live.js";
import { $, $$, Refused, copy, keepToast, make, request, toast, why } from "./page.js";

const DOUBLE_TAP = 600;
const sending = new WeakSet();
const unsure = new WeakMap(); // the version of a request that got no reply, so that sending it again cannot act twice
let last = { key: "", time: 0 };

const parts = (text, between) => text.split(between).map((each) => each.trim()).filter(Boolean);
const KINDS = {
  text: (value) => value,
  number: Number,
  switch: () => true,
  texts: (value) => parts(value, /[,\n]/),
  list: (value, had = []) => [...had, value],
  joined: (value, had) => (had ? `${had},${value}` : value),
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
    place[key] = KINDS[kind](prefix + value, place[key], input);
  }
  return body;
}

function complain(form, error, again) {
  const box = $(".problem[data-keep]", form);
  const message = why(error);
  const actor = bodyOf(form).fields?.name;
  const button = (words, onclick) => Object.assign(make("button", words, "small"), { type: "button", onclick });
  const buttons = (error.offers ?? []).map(({ title, url }) => {
    const own = actor && !actor.includes(",") && !url.includes("/proceed?");
    return button(`${title}…`, () => openDialog(own ? `${url}&name=${encodeURIComponent(actor)}` : url));
  });
  if (document.body.dataset.mayForce === "true" && error.rule) buttons.push(button("Do it anyway", again));
  if (box) box.replaceChildren(make("p", message));
  else toast([message], true);
  (box ?? $("#toast")).append(...buttons);
  if (!box && buttons.length) keepToast();
  // A field that the refusal names may be folded away.
  for (const name of error.fields ?? []) $(`#field-${name}`, form)?.closest("details")?.setAttribute("open", "");
}

export async function send(form, button, more = {}) {
  const body = { ...bodyOf(form, button), ...more };
  const key = JSON.stringify([form.dataset.post, body]);
  if (sending.has(form) || (key === last.key && performance.now() - last.time < DOUBLE_TAP)) return;
  last = { key, time: performance.now() };
  const version = unsure.get(form) ?? currentVersion();
  sending.add(form);
  form.ariaBusy = "true";
  try {
    if ("copyAll" in form.dataset) await copy($("textarea", form), $$("textarea", form).map((box) => box.value).join("\n\n"));
    const reply = await request(form.dataset.post, { ...body, version });
    unsure.delete(form);
    finish(form, reply);
  } catch (error) {
    if (error instanceof Refused) unsure.delete(form);
    else unsure.set(form, version);
    last.key = "";
    complain(form, error, () => send(form, button, { force: true }));
  } finally {
    sending.delete(form);
    form.ariaBusy = null;
  }
  if ("onChange" in form.dataset && JSON.stringify({ ...bodyOf(form), ...more }) !== JSON.stringify(body)) send(form);
}

function finish(form, reply) {
  sawVersion(reply.version);
  $(".problem[data-keep]", form)?.replaceChildren();
  form.dispatchEvent(new Event("sent", { bubbles: true }));
  if ("reload" in form.dataset) return location.reload();
  if ("stay" in form.dataset) return $("[data-saved]")?.replaceChildren(reply.events?.at(-1) ?? "Saved.");
  // An audit, a preview or a proposal only answers, so its form stays for the next try.
  const notes = reply.notes ?? [];
  if (notes.length && !reply.events?.length && !reply.waiting?.length && $(".notes", form)) {
    $(".notes", form).replaceChildren(...notes.map((note) => make("p", note)));
    return $(".notes", form).scrollIntoView({ block: "center" });
  }
  form.reset();
  if (form.closest("dialog")) closeDialog();
  if (reply.url) return showLink(reply);
  const waiting = (reply.waiting ?? []).map((question) => `Waiting for ${question.who}.`);
  // Where the log is in sight, it tells the story.
  const story = $(".chronicle") && matchMedia("(min-width: 60rem)").matches ? [] : (reply.events ?? []);
  const lines = [form.dataset.done, ...story.slice(-7), ...notes].filter(Boolean);
  const silent = reply.events?.length === 0 && !lines.length;
  toast(silent ? (waiting.length ? waiting : ["Done, with nothing to tell yet."]) : lines);
  if (notes.length) keepToast();
  if (waiting.length) scrollTo({ top: 0 }); // where the questions are
}
