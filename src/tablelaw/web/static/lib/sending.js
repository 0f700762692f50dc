// Sending a form, and telling what came of it.

import { bodyOf } from "./body.js";
import { closeDialog, openDialog, showLink } from "./dialog.js";
import { $, make } from "./page.js";
import { give } from "./queue.js";
import { request, why } from "./request.js";
import { keepToast, toast } from "./toast.js";

const DOUBLE_TAP = 600;
const REPEATED = "That had gone through, and was done only once.";
const UNANSWERED = "The table cannot be reached, and this may or may not have been done. Try again: it will not be done twice.";
const underWay = new WeakMap(); // how many requests each form waits for
let last = { key: "", time: 0 };

function count(form, change) {
  underWay.set(form, (underWay.get(form) ?? 0) + change);
  form.ariaBusy = underWay.get(form) ? "true" : null;
}

export const isSending = (form) => underWay.get(form) > 0;

export async function send(form, button, more = {}) {
  const { post, repeats, onChange, lengthy } = form.dataset;
  const body = { ...bodyOf(form, button), ...more };
  const key = JSON.stringify([post, body]);
  const doubled = isSending(form) || (key === last.key && performance.now() - last.time < DOUBLE_TAP);
  if (doubled && repeats === undefined && onChange === undefined) return;
  last = { key, time: performance.now() };
  count(form, 1);
  form.dispatchEvent(new Event("sending", { bubbles: true }));
  try {
    const reply = await (lengthy === undefined ? give(post, body) : request(post, body)).finally(() => count(form, -1));
    finish(form, reply);
  } catch (error) {
    last.key = "";
    complain(form, error, () => send(form, button, { ...body, force: true }));
  }
}

// A form's own box, while the form is in sight.
const boxOf = (form) => form.isConnected && !form.closest("dialog:not([open])") && $(".problem[data-keep]", form);

export function complain(form, error, force) {
  const box = boxOf(form);
  const message = [form.dataset.about, error.unanswered ? UNANSWERED : why(error)].filter(Boolean).join(": ");
  const actor = bodyOf(form).fields?.name;
  const button = (words, onclick) => Object.assign(make("button", words, "small"), { type: "button", onclick });
  const buttons = (error.offers ?? []).map(({ title, url }) => {
    const own = actor && !actor.includes(",") && !url.includes("/proceed?");
    return button(`${title}…`, () => openDialog(own ? `${url}&name=${encodeURIComponent(actor)}` : url));
  });
  if (document.body.dataset.mayForce === "true" && error.rule) buttons.push(button("Do it anyway", force));
  if (box) box.replaceChildren(make("p", message));
  else toast([message], true);
  (box || $("#toast")).append(...buttons);
  if (!box && (buttons.length || error.unanswered || "stay" in form.dataset)) keepToast();
  // A field that the refusal names may be folded away.
  for (const name of error.fields ?? []) $(`#field-${name}`, form)?.closest("details")?.setAttribute("open", "");
  form.dispatchEvent(new CustomEvent("refused", { bubbles: true, detail: error }));
}

function finish(form, reply) {
  $(".problem[data-keep]", form)?.replaceChildren();
  if (!form.dispatchEvent(new CustomEvent("sent", { bubbles: true, cancelable: true, detail: reply }))) return;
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
  tell(reply, form.dataset.done);
}

export function tell(reply, done) {
  const notes = reply.notes ?? [];
  const awaited = (reply.waiting ?? []).filter((question) => question.id).map((question) => question.who);
  const waiting = [...new Set(awaited)].map((who) => `Waiting for ${who === "GM" ? "the GM" : who}.`);
  // Where the log is in sight, it tells the story.
  const story = $(".chronicle") && matchMedia("(min-width: 60rem)").matches ? [] : (reply.events ?? []);
  const lines = [reply.repeated && REPEATED, done, ...story.slice(-7), ...notes, reply.waiting_for_gm && "Waiting for the GM."].filter(Boolean);
  const silent = reply.events?.length === 0 && !lines.length;
  toast(silent ? (waiting.length ? waiting : ["Done, with nothing to tell yet."]) : lines);
  if (notes.length) keepToast();
  if (waiting.length || reply.waiting_for_gm) scrollTo({ top: 0 }); // where the questions are
}
