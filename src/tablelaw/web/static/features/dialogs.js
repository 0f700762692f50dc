// data-open names the dialog that a button opens.

import { closeDialog, openDialog, preview, refreshDialog } from "../lib/dialog.js";
import { on, soon } from "../lib/page.js";

on("click", "[data-open]", (button) => openDialog(button.dataset.open));
on("click", "[data-close]", closeDialog);
on("change", "[data-refresh]", refreshDialog);
on("input", "[data-odds] [name^=fields], [data-preview] [name]", () => preview());
document.addEventListener("changed", soon(() => refreshDialog(), 250));
