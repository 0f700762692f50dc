// A log that is scrolled keeps its place, and offers the way up to what has come since.

import { $, on } from "../lib/page.js";

const story = $("#live-story");
const button = $("#latest");
const newest = () => Number($("[data-entry]", story)?.dataset.entry ?? 0);

if (button) {
  const scroller = story.matches(".scroll") ? story : document.documentElement;
  const scrolled = () => (scroller === story ? story.scrollTop : -story.getBoundingClientRect().top) > 8;
  let seen = newest();
  const offer = () => {
    if (!scrolled()) seen = newest();
    Object.assign(button, { hidden: newest() <= seen, textContent: `↑ ${newest() - seen} new` });
  };
  const toTop = () => scroller.scrollTo({ top: 0 });
  document.addEventListener("changed", offer);
  document.addEventListener("scroll", offer, true);
  on("click", "#latest", toTop);
  on("sent", "form", (form, { detail }) => detail.events?.length && scroller === story && toTop());
}
