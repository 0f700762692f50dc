// When the questions change, other buttons come under the finger. They take no tap until there has been time to read.

import { $, $$, on } from "../lib/page.js";

const TO_READ = 900;
const asked = () => $$(".question").map((form) => form.id).join();
let shown = asked();
let answering = false; // then the cards move too
let timer;

function hold() {
  const part = $(answering ? ".play" : "#live-questions");
  if (!part) return;
  part.ariaDisabled = "true";
  clearTimeout(timer);
  timer = setTimeout(release, TO_READ);
}

function release() {
  for (const part of $$(".play, #live-questions")) part.ariaDisabled = null;
}

on("sending", ".question", () => (answering = true));
on("refused", ".question", () => (answering = false));
document.addEventListener("changed", () => {
  const now = asked();
  if (now === shown) return;
  shown = now;
  hold();
  answering = false;
});
