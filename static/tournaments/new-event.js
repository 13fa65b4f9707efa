/** The host's form: their own time zone, and the format and clock that fit as they type. */
import { required } from "../js/dom.js";

const ASKED = ["game", "minutes", "entrants", "format", "clock", "best_of"];
const form = /** @type {HTMLFormElement} */ (required("#new-event"));
let latestQuestion = 0;

async function suggest() {
  const given = new FormData(form);
  const query = new URLSearchParams(ASKED.map((name) => [name, String(given.get(name) ?? "")]));
  const question = ++latestQuestion;
  const words = await fetch(`${location.pathname}?${query}`, { headers: { "X-Suggestion": "1" } })
    .then((answer) => (answer.ok && !answer.redirected ? answer.text() : ""))
    .catch(() => "");
  if (question !== latestQuestion) return;
  const fresh = new DOMParser().parseFromString(words, "text/html");
  required("#fit").replaceChildren(...fresh.body.childNodes);
}

function useOwnTimeZone() {
  const zones = /** @type {HTMLSelectElement} */ (required("[name=time_zone]", form));
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...zones.options].some((option) => option.value === own)) zones.value = own;
}

if ("fresh" in form.dataset) useOwnTimeZone();
form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && ASKED.includes(target.name)) void suggest();
});
