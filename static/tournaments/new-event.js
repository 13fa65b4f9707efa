/** The host's form: their own time zone, and the format and clock that fit as they type. */
import { required } from "../js/dom.js";
import { fetchMarkup } from "../js/markup.js";

const ASKED = ["game", "minutes", "entrants", "format", "clock", "best_of"];
const form = /** @type {HTMLFormElement} */ (required("#new-event"));
let latestQuestion = 0;

async function suggest() {
  const given = new FormData(form);
  const query = new URLSearchParams(ASKED.map((name) => [name, String(given.get(name) ?? "")]));
  const question = ++latestQuestion;
  const asking = { headers: { "X-Suggestion": "1" }, redirect: /** @type {const} */ ("error") };
  const fresh = await fetchMarkup(`${location.pathname}?${query}`, asking).catch(() => null);
  if (question === latestQuestion) required("#fit").replaceChildren(...(fresh?.body.childNodes ?? []));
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
