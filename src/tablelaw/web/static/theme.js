// A plain script, so that the chosen theme is there before anything is drawn.
try {
  if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
} catch {
  // Storage is blocked, and the system's theme stands.
}
