// A command's form: targets, pairs of ratings, steppers, and what it would all come to.

import { bodyOf } from "../lib/body.js";
import { morph } from "../lib/morph.js";
import { $, $$, make, on, soon, whenDrawn } from "../lib/page.js";
import { request, why } from "../lib/request.js";

let asked = 0;
const showTerms = soon(async () => {
  const form = $("dialog[open] [data-terms]");
  if (!form) return;
  const [mine, box] = [++asked, $(".terms", form)];
  try {
    const html = await request(form.dataset.terms, { fields: bodyOf(form).fields });
    if (mine === asked) morph(box, html);
  } catch (error) {
    if (mine === asked) box.replaceChildren(make("p", why(error), "why"));
  }
}, 100);
whenDrawn(showTerms);
on("input", "[data-terms] :is([name^=fields], .degree)", () => showTerms());

// One attack has one target. A full attack may have several, and so may a cleave or a blast.
const targetsOf = (form) => $$("[name='fields.targets']", form);
on("input", "[data-post$='/attack'] [name='fields.targets']", (box) => {
  const several = box.form.elements["fields.full"]?.checked || $("[data-several=true]", box.form);
  if (!several) targetsOf(box.form).forEach((each) => (each.checked &&= each === box));
});
on("input", "[name='fields.on']", ({ form, value }) => {
  if (!targetsOf(form).some((each) => each.checked)) targetsOf(form).find((each) => each.value === value)?.click();
});

// A third tap lets the second of a pair go.
on("input", "[data-pair] input", (box) => {
  const others = $$(":checked", box.closest("[data-pair]")).filter((each) => each !== box);
  if (box.checked) others.slice(1).forEach((each) => (each.checked = false));
});

on("click", ".stepper [data-step]", (button) => {
  const input = $("input", button.parentElement);
  const number = Number(input.value) + Number(button.dataset.step);
  input.value = number > 0 ? number : "";
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

// A share's tick goes with its amount.
on("input", "[data-shares] input", (input) => {
  const [box, amount] = $$("input", input.closest(".count"));
  if (input === amount) box.checked = amount.value > 0;
  else if (!box.checked) amount.value = "";
  const shares = input.closest("[data-shares]");
  const shared = $$("[type=number]", shares).reduce((sum, each) => sum + Number(each.value), 0);
  $("output", shares).textContent = shared ? `${shared} CP shared out.` : "";
});

// What a search finds may be folded away.
on("input", "[data-filter='.command']", (box) => $$("dialog details.group").forEach((each) => (each.open = Boolean(box.value))));
