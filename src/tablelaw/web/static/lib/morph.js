// Bring a part of the page up to date in place, so that focus, scrolling and half-typed input all stay.

export function morph(target, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const focused = target.contains(document.activeElement);
  children(target, template.content);
  if (focused && !target.contains(document.activeElement)) {
    target.tabIndex = -1; // what had the focus is gone, and the keyboard goes on from where it was
    target.focus({ preventScroll: true });
  }
}

// A button is known by what it does, so that the one with the focus never turns into another.
const id = (node) => node.getAttribute?.("id") ?? ["open", "post", "body"].map((key) => node.dataset?.[key]).join();
const alike = (old, fresh) => old.nodeName === fresh.nodeName && id(old) === id(fresh);

function children(parent, wanted) {
  const spare = [...parent.childNodes];
  const pairs = [...wanted.childNodes].map((fresh) => {
    const index = spare.findIndex((old) => alike(old, fresh));
    return [index < 0 ? null : spare.splice(index, 1)[0], fresh];
  });
  for (const old of spare) old.remove();
  // Moving an element would take its focus, so the others move around the one that has it.
  let next = parent.firstChild;
  for (const [old, fresh] of pairs) {
    if (old) update(old, fresh);
    if (old && (old === next || old.contains(document.activeElement))) next = old.nextSibling;
    else parent.insertBefore(old ?? fresh, next);
  }
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!old.hasAttribute("data-keep")) children(old, fresh);
}
