// What every page does.

import { follow } from "../lib/live.js";
import { $, on } from "../lib/page.js";
import { address } from "../lib/request.js";

$("#toast").showPopover(); // a screen reader hears only of a region that was there already
on("click", "#toast", (box) => box.replaceChildren());
document.addEventListener("keydown", (event) => event.key === "Escape" && $("#toast").replaceChildren());
on("click", "a[href^='/']:not([data-as-gm])", (link) => (link.href = address(link.href)));
if (document.body.dataset.live) follow();
