// Panning and zooming. The map scrolls in its box as any page does, and its lettered edges stay in sight.

import { $ } from "../lib/page.js";
import { facts } from "./squares.js";

const [LEAST, MOST] = [0.05, 3];
const [FINGERTIP, AMPLE] = [0.75, 1.3]; // between which a new map begins
let zoom = 1;
let shown = ""; // the size of the map that the zoom is for

const drawing = () => $("#map-view svg");
// Outside what the server draws, so that these last.
const set = (name, pixels) => $("#map").parentElement.style.setProperty(`--map-${name}`, `${pixels}px`);

function pointAt({ clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(drawing().getScreenCTM().inverse());
}

export function squareAt(event) {
  const { x, y } = pointAt(event);
  return [Math.floor(x / facts().unit), Math.floor(y / facts().unit)];
}

function wholeZoom() {
  const view = $("#map-view");
  const { width, height } = drawing().viewBox.baseVal;
  return Math.min((view.offsetWidth - 1) / width, (parseFloat(getComputedStyle(view).maxHeight) - 1) / height);
}

function zoomTo(wanted) {
  zoom = Math.max(LEAST, Math.min(MOST, wanted));
  set("width", drawing().viewBox.baseVal.width * zoom);
  keepEdges();
}

// What is under `around` stays there. A factor of 0 fits the whole map.
export function zoomBy(factor, around) {
  const view = $("#map-view");
  const box = view.getBoundingClientRect();
  around ??= { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
  const point = pointAt(around);
  zoomTo(factor ? zoom * factor : wholeZoom());
  const moved = point.matrixTransform(drawing().getScreenCTM());
  view.scrollBy(moved.x - around.clientX, moved.y - around.clientY);
}

function keepEdges() {
  set("x", $("#map-view").scrollLeft / zoom);
  set("y", $("#map-view").scrollTop / zoom);
}

export function bringIntoSight([x, y]) {
  const view = $("#map-view");
  const side = facts().unit * zoom;
  const along = (square, from, room) => ((square * side < from || (square + 2) * side > from + room) ? (square + 1) * side - room / 2 : from);
  view.scrollTo(along(x, view.scrollLeft, view.clientWidth), along(y, view.scrollTop, view.clientHeight));
}

export function settle(token) {
  const size = `${facts().width}x${facts().height}`;
  if (size === shown) return keepEdges();
  shown = size;
  zoomTo(Math.max(FINGERTIP, Math.min(AMPLE, wholeZoom())));
  if (token) bringIntoSight([token.x, token.y]);
}

const inView = (event) => event.target.closest?.("#map-view");
let span = 0; // between two fingers

function pinch(event) {
  if (event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const [one, other] = event.touches;
  const apart = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  if (event.type === "touchmove" && span) {
    zoomBy(apart / span, { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 });
  }
  span = apart;
}

function wheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomBy(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), event);
}

export function watchView(holder) {
  for (const [type, handle] of Object.entries({ touchstart: pinch, touchmove: pinch, wheel, scroll: keepEdges })) {
    holder.addEventListener(type, (event) => inView(event) && handle(event), { passive: false, capture: true });
  }
}
