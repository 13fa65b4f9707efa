/** Shows the parts of the lobby's form that the chosen mode and number of players call for. */
import { required } from "../js/dom.js";

const form = /** @type {HTMLFormElement} */ (required("[data-setup]"));

function showWhatApplies() {
  const chosen = new FormData(form);
  for (const part of form.querySelectorAll("[data-modes]")) {
    const { modes = "", players = "0" } = /** @type {HTMLElement} */ (part).dataset;
    const inMode = modes.split(" ").includes(String(chosen.get("mode")));
    part.toggleAttribute("hidden", !inMode || Number(players) > Number(chosen.get("players")));
  }
  required("[data-terms]").textContent = foldedTerms().join(" · ");
}

/** What is chosen inside the fold, so that it can be read without opening it. */
function foldedTerms() {
  return [...form.querySelectorAll("[data-folded] :checked")]
    .filter((chosen) => !chosen.closest("[hidden]"))
    .map((chosen) => (chosen.closest("label") ?? chosen).textContent?.trim());
}

form.addEventListener("change", showWhatApplies);
// The browser may put back earlier choices, when somebody returns to the page.
addEventListener("pageshow", showWhatApplies);
showWhatApplies();
