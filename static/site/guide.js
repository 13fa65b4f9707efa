const CONFIRMATION_MS = 1500;

// Browsers offer the clipboard only to pages on HTTPS or localhost.
for (const block of navigator.clipboard ? document.querySelectorAll(".prose pre") : []) {
  const snippet = document.createElement("div");
  const button = document.createElement("button");
  snippet.className = "snippet";
  button.className = "button small";
  button.textContent = gettext("Copy");
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(block.textContent);
    button.textContent = gettext("Copied");
    setTimeout(() => (button.textContent = gettext("Copy")), CONFIRMATION_MS);
  });
  const scroller = block.parentElement ?? block;
  scroller.replaceWith(snippet);
  snippet.append(scroller, button);
}
