/** Shows the parts of the lobby's form that the chosen mode, pace and players call for. */
import { all, required } from "../js/dom.js";
import "./refresh.js";
import "./time-left.js";

const form = /** @type {HTMLFormElement} */ (required("[data-setup]"));

/** @type {Record<string, Record<string, string>>} The values that choose each form of the game. */
const formsOfGame = JSON.parse(required("#forms-of-game").textContent ?? "{}");

function showWhatApplies() {
  const chosen = new FormData(form);
  for (const part of all("[data-modes]", form)) {
    const { modes = "", pace, players = "0" } = part.dataset;
    const inMode = modes.split(" ").includes(String(chosen.get("mode")));
    const inPace = !pace || pace === chosen.get("pace");
    const hasSeat = Number(players) <= Number(chosen.get("players"));
    part.hidden = !(inMode && inPace && hasSeat);
  }
  showRatings(chosen);
  required("[data-terms]").textContent = foldedTerms().join(" · ");
}

/**
 * The levels have a rating for each form of the game, all measured in games of two.
 * @param {FormData} chosen
 */
function showRatings(chosen) {
  const fitting = Object.entries(formsOfGame).findLast(([, values]) =>
    Object.entries(values).every(([name, value]) => chosen.get(name) === value),
  );
  const shown = chosen.get("players") === "2" ? fitting?.[0] : undefined;
  for (const rating of all("[data-rated-in]", form)) rating.hidden = rating.dataset.ratedIn !== shown;
  required("[data-rated-in-any]").hidden = !shown;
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
