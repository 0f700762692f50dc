// Finding, making and listening to the page's elements.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export function make(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

// By delegation, so it holds for elements that are drawn later.
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

// Now, and whenever the server has drawn a part of the page or a dialog.
export function whenDrawn(job) {
  document.addEventListener("drawn", () => job());
  job();
}

export function soon(job, milliseconds) {
  let timer;
  return (...given) => {
    clearTimeout(timer);
    timer = setTimeout(job, milliseconds, ...given);
  };
}
