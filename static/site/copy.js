/** Once imported, each button with `data-copy` copies the input whose id that holds. */
import { required } from "../js/dom.js";

for (const button of document.querySelectorAll("[data-copy]")) {
  const input = /** @type {HTMLInputElement} */ (required(`#${button.getAttribute("data-copy")}`));
  input.addEventListener("focus", () => input.select());
  button.addEventListener("click", async () => {
    const label = required("span", button);
    try {
      await navigator.clipboard.writeText(input.value);
      label.textContent = gettext("Copied");
    } catch {
      input.focus();
      label.textContent = gettext("Selected");
    }
  });
}
