// The map's gestures and keys. Its parts are in ../map.

import { openDialog } from "../lib/dialog.js";
import { morph } from "../lib/morph.js";
import { $, on, whenDrawn } from "../lib/page.js";
import { request, why } from "../lib/request.js";
import { toast } from "../lib/toast.js";
import "../map/making.js";
import { choose, drag, drop, follow, forget, intend, isAiming, isOwn, paint, pick, plan } from "../map/plan.js";
import { describe, facts, nameOf, nearest, same, squareOf, tokenOf, tokensAt } from "../map/squares.js";
import { bringIntoSight, settle, squareAt, watchView, zoomBy } from "../map/view.js";

const SLIP = 8; // pixels that a tap may wander
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8, 0: 0 };
const holder = $("#live-map");
let press = null;
let staged = ""; // the prepared encounter that is shown in the table's place

const grabbed = (event) => !plan.brush && tokensAt(squareAt(event)).find((token) => isOwn(token) && token.looks !== "dead");

on("pointerdown", "#map-view svg", (_, event) => {
  if (!event.isPrimary || event.button) return (press = null);
  if (event.target.closest(".rulers")) return;
  const token = (facts().gm || facts().deeds.Move) && !isAiming() && grabbed(event);
  press = { start: squareAt(event), token, from: event, last: event };
  $("#map-view").setPointerCapture(event.pointerId);
});

on("pointermove", "#map-view", (view, event) => {
  if (!press || !facts()) return;
  const { start, token, from, last } = press;
  const square = nearest(squareAt(event));
  press.last = event;
  press.moved ||= Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > SLIP;
  if (!press.moved) return;
  if (plan.brush) forget({ block: [nearest(start), square] });
  else if (token) {
    const goal = nearest([square[0] - start[0] + token.x, square[1] - start[1] + token.y]);
    if (!same(goal, press.goal ?? [token.x, token.y])) drag(token.name, (press.goal = goal));
  } else if (event.pointerType === "mouse") view.scrollBy(last.clientX - event.clientX, last.clientY - event.clientY);
});

on("pointerup", "#map-view", (_, event) => {
  if (!press) return;
  const { start, moved, token, goal } = press;
  press = null;
  if (plan.brush) paint([[start, squareAt(event)].map(nearest).map(nameOf).join(":")]);
  else if (goal) same(goal, [token.x, token.y]) ? forget() : drop(goal);
  else if (!moved || token) pick(nearest(start), event.shiftKey && plan.goal ? [...plan.via, plan.goal] : []);
});
on("pointercancel", "#map-view", () => (press = null));

on("keydown", "#map-view", (_, event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const token = tokenOf(plan.actor);
  const at = nearest(plan.cursor ?? (token ? [token.x, token.y] : [0, 0]));
  const step = ARROWS[event.key];
  if (step) {
    const cursor = nearest([at[0] + step[0], at[1] + step[1]]);
    forget({ cursor, said: describe(cursor) });
    bringIntoSight(cursor);
  } else if (event.key === "Enter" || event.key === " ") plan.brush ? paint([nameOf(at)]) : pick(at);
  else if (event.key in ZOOMS) zoomBy(ZOOMS[event.key]);
  else return;
  event.preventDefault();
});
on("keydown", "#map", (_, event) => event.key === "Escape" && (plan.goal || plan.brush || !facts().gm ? forget({ brush: "" }) : choose("")));

on("submit", "#map-typed", (form, event) => {
  event.preventDefault();
  const names = $("input", form).value.split(/[\s,]+/).filter(Boolean);
  const squares = names.map(squareOf);
  if (plan.brush) paint(names);
  else if (!names.length || !squares.every(Boolean)) return forget({ said: "Write a column and a row, as in C4." });
  else {
    bringIntoSight((plan.cursor = nearest(squares.at(-1))));
    pick(squares.pop(), squares);
  }
  form.reset();
});

on("change", "#map-who", (select) => {
  plan.brush = "";
  plan.cursor = null;
  choose(select.value);
  const token = tokenOf(plan.actor);
  if (token) bringIntoSight([token.x, token.y]);
});
on("change", "#map-deed", (select) => intend(select.value));
on("click", "[data-brush]", ({ dataset: { brush } }) => forget({ brush: brush === plan.brush ? "" : brush }));
on("click", "#map-edit summary", () => forget({ brush: "" }));
on("click", "[data-zoom]", (button) => zoomBy(Number(button.dataset.zoom)));

function drawn() {
  if (!facts()) return (plan.brush = "");
  follow();
  settle(tokenOf(plan.actor) ?? facts().tokens[0]);
}

// Live updates go by the holder's id, so they pass over an encounter's map.
async function stage(encounter) {
  staged = encounter;
  holder.id = encounter ? "staged-map" : "live-map";
  try {
    const html = await request(`/map/panel?${new URLSearchParams({ encounter })}`);
    if (encounter !== staged) return;
    if (encounter && !html) return stage("");
    morph(holder, html);
    drawn();
  } catch (error) {
    toast([why(error)], true);
    if (encounter) stage("");
  }
}

if (holder) {
  whenDrawn(drawn);
  watchView(holder);
  on("click", "[data-stage]", (button) => stage(button.dataset.stage));
  on("sent", "#map-new", async (form) => {
    await stage(form.dataset.encounter);
    if (!facts()) return;
    plan.brush = "";
    $("#map-edit").open = true;
    choose(facts().own[0] ?? "");
  });
  const wanted = new URLSearchParams(location.search).get("map"); // an encounter's, from the Prepare page
  if (wanted) {
    history.replaceState(null, "", "/");
    stage(wanted).then(() => staged || openDialog(`/dialogs/map?${new URLSearchParams({ encounter: wanted })}`));
  }
  document.addEventListener("changed", () => staged && stage(staged));
  // A finger that has taken a token or a brush does not scroll. Nor does a tap click what it has just opened.
  holder.addEventListener("touchstart", (event) => (press?.token || (press && plan.brush)) && event.preventDefault(), { passive: false });
  holder.addEventListener("touchend", (event) => event.cancelable && event.target.closest("#map-view") && event.preventDefault());
}
