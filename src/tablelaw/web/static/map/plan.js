// Who is chosen, what they mean to do and where. The server says what would come of it, before it is done.

import { openDialog } from "../lib/dialog.js";
import { $, $$, make, soon } from "../lib/page.js";
import { request, why } from "../lib/request.js";
import { send } from "../lib/sending.js";
import { mark } from "./marks.js";
import { describe, facts, nameOf, tokenOf, tokensAt } from "./squares.js";

const PLACE = "Place";
export const plan = { actor: "", deed: "", brush: "", goal: null, via: [], seen: null, block: null, cursor: null, said: "" };
let areas = {}; // the actor's, as the deeds are
let asked = 0;
let placing = false; // the GM has asked for that, so it holds from one token to the next
let turn = null; // who were up when the actor was last chosen for the viewer

const deeds = () => ({ ...facts().deeds, ...areas });
const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const isAiming = () => plan.deed in areas;
export const isOwn = (token) => facts().own.includes(token.name);

function usualDeed() {
  const { gm, fighting, deeds } = facts();
  return deeds.Move && (!gm || (fighting && !placing && tokenOf(plan.actor))) ? "Move" : gm ? PLACE : "";
}

export function forget(more = {}) {
  asked++;
  Object.assign(plan, { goal: null, via: [], seen: null, block: null, said: "" }, more);
  show();
}

export function intend(deed) {
  placing = deed === PLACE;
  forget({ deed, brush: "" });
}

export async function choose(actor) {
  plan.actor = actor;
  areas = {};
  $("#map-areas")?.replaceChildren();
  forget({ deed: usualDeed() });
  if (!actor || facts().encounter) return;
  const reply = await request(`/map/areas?${new URLSearchParams({ name: actor })}`).catch(() => ({ areas: [] }));
  if (plan.actor !== actor) return;
  const entry = ({ name, command, field }) => [name[0].toUpperCase() + name.slice(1), [command, { [field]: name }, "square"]];
  areas = Object.fromEntries(reply.areas.map(entry));
  $("#map-areas")?.replaceChildren(...Object.keys(areas).map((words) => make("option", words)));
  show();
}

// After each drawing. A new turn chooses whoever is up, and what was foreseen may no longer hold.
export function follow() {
  const { tokens, own, gm, encounter, fighting } = facts();
  const up = tokens.filter((token) => token.its_turn && isOwn(token)).map((token) => token.name);
  const now = JSON.stringify([up, encounter, fighting, gm || own]);
  if (now !== turn || (plan.actor && !own.includes(plan.actor))) {
    turn = now;
    placing = false;
    choose(gm ? (up.length === 1 ? up[0] : "") : (up[0] ?? own[0] ?? ""));
  } else if (plan.seen) foresee();
  show();
}

function command() {
  const [words, fixed, field] = deeds()[plan.deed];
  const where = field === "targets" ? [tokensAt(plan.goal)[0]?.name] : nameOf(plan.goal);
  return [words, { name: plan.actor, ...fixed, [field]: where, ...(field === "to" && { via: plan.via.map(nameOf) }) }];
}

const foresee = soon(async () => {
  if (!facts() || !plan.goal || !deeds()[plan.deed]) return;
  const mine = ++asked;
  const [words, fields] = command();
  const seen = await request(`/map/preview/${words}`, { fields }).catch((error) => ({ refused: error }));
  if (mine !== asked || !facts()) return;
  const first = !plan.seen;
  plan.seen = seen;
  show();
  if (first && document.activeElement.matches("#map-typed input, #map-view:focus-visible")) $("#map-buttons .primary")?.focus();
}, 60);

function give(words, fields, more) {
  const form = $("#map-plan");
  Object.assign(form.dataset, { post: `/api/commands/${words.replace(" ", "/")}`, body: JSON.stringify({ fields }) });
  form.toggleAttribute("data-repeats", !plan.seen); // quick strokes of the brush each count
  send(form, null, more);
}

function go(more) {
  give(...command(), more);
  if ($("#map-buttons").contains(document.activeElement)) $("#map-view").focus({ preventScroll: true });
  forget({ deed: usualDeed() });
}

export function place(where) {
  const { encounter, own } = facts();
  const newcomer = !tokenOf(plan.actor);
  give("place", { name: plan.actor, encounter, ...where });
  const rest = own.slice(own.indexOf(plan.actor) + 1);
  choose((newcomer && rest.find((name) => !tokenOf(name))) || ""); // so that a tap apiece puts everyone on the map
}

export function paint(squares) {
  const { brush } = plan;
  const fields = { squares, encounter: facts().encounter };
  forget();
  if (brush.endsWith("mask")) give("map mask", { ...fields, off: brush === "unmask" });
  else give("map paint", { ...fields, ground: brush });
}

export function head(goal, via = []) {
  forget({ goal, via });
  foresee();
}

function opening(words, fields) {
  const pairs = Object.entries(fields).flatMap(([key, value]) => [value].flat().map((each) => [key, each]));
  forget({ deed: usualDeed() });
  openDialog(`/dialogs/command/${words}?${new URLSearchParams(pairs)}`);
}

// A square is tapped, typed or chosen with the keys.
export function pick(square, via = []) {
  const [there] = tokensAt(square).filter((token) => token.looks !== "dead");
  const actor = tokenOf(plan.actor);
  const foe = there && actor && there.side !== actor.side;
  if (plan.actor && (isAiming() || (foe && plan.deed === "Charge"))) return head(square);
  if (foe && plan.deed !== PLACE && facts().targetField) return opening("attack", { name: plan.actor, [facts().targetField]: there.name });
  if (there && isOwn(there)) return choose(there === actor && facts().gm ? "" : there.name);
  if (!there && plan.actor && plan.deed === PLACE) return place({ square: nameOf(square) });
  if (!there && actor && deeds()[plan.deed]?.[2] === "to") return head(square, via);
  forget({ said: describe(square) });
}

export function drop(square) {
  if (plan.deed === PLACE) place({ square: nameOf(square) });
}

export function drag(name, square) {
  if (name !== plan.actor) choose(name);
  if (plan.deed !== PLACE && deeds()[plan.deed]?.[2] !== "to") plan.deed = usualDeed();
  head(square);
}

function hint() {
  const { actor, deed, brush } = plan;
  const token = tokenOf(actor);
  if (brush) return `${$("[data-brush][aria-pressed=true]").textContent}: drag across squares, or type a block such as B2:D4.`;
  if (!actor) return facts().gm ? "Tap or drag a token." : "Tap a square to see what is there.";
  if (deed === PLACE) return `Tap a square to put ${actor} there.`;
  if (!token) return `${actor} is not on the map.`;
  const usual = { Charge: "Tap a foe to charge", "": "Tap a foe to attack" }[deed] ?? "Tap a square to go there, or a foe to attack";
  return `${actor} is at ${token.square}. ${isAiming() ? "Tap a square to aim at" : usual}.`;
}

function outlook({ refused, path, feet, provokes, caught }) {
  if (refused) return why(refused);
  if (caught) return `${plan.deed} at ${nameOf(plan.goal)} catches ${listed(caught) || "nobody"}.`;
  if (!path) return `${plan.deed} at ${nameOf(plan.goal)}.`;
  return `${feet} feet to ${path.at(-1)}, provoking ${listed(provokes) || "nobody"}.`;
}

function buttons() {
  const { seen } = plan;
  if (!seen) return plan.deed === PLACE && tokenOf(plan.actor) && !plan.brush ? { "Take off": () => place({ off: true }) } : {};
  const forced = seen.refused?.rule && document.body.dataset.mayForce === "true";
  return {
    ...(!seen.refused && { [plan.deed]: () => go() }),
    ...(forced && { "Do it anyway": () => go({ force: true }) }),
    "Options…": () => opening(...command()),
    Cancel: () => forget(),
  };
}

export function show() {
  if ($("#map-who")) $("#map-who").value = plan.actor;
  if ($("#map-deed")) $("#map-deed").value = plan.deed;
  for (const button of $$("[data-brush]")) button.ariaPressed = button.dataset.brush === plan.brush;
  const { seen } = plan;
  const words = seen ? outlook(seen) : plan.said || hint();
  if ($("#map-said").textContent !== words) $("#map-said").textContent = words;
  $("#map-plan").classList.toggle("wary", Boolean(seen?.refused || seen?.provokes?.length));
  const wanted = Object.entries(buttons());
  if (String($$("#map-buttons button").map((each) => each.textContent)) !== String(wanted.map(([name]) => name))) {
    const button = ([name, onclick]) => Object.assign(make("button", name, name === plan.deed ? "small primary" : "small"), { type: "button", onclick });
    $("#map-buttons").replaceChildren(...wanted.map(button));
  }
  mark(plan);
}
