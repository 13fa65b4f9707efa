// A classic script in the head, so that the chosen theme is in place before anything is drawn.
// Django's admin keeps its theme under the same key.
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "auto";
} catch {
  // Storage is blocked, and the system's theme stands.
}
