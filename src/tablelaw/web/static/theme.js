// A plain script, so that the chosen theme is there before anything is drawn.
try {
  if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
} catch {
  // Storage is blocked, and the system's theme stands.
}

// On a slow network the page comes before its modules, and what was tapped or typed meanwhile would be lost.
document.documentElement.style.visibility = "hidden";
document.addEventListener("DOMContentLoaded", () => (document.documentElement.style.visibility = ""));
