/** The organiser's form: the chosen game's options, their own time zone, and how long it takes. */
import { required } from "../js/dom.js";

const marker = required("[data-plan-form]");
const form = /** @type {HTMLFormElement} */ (marker.closest("form"));
let latestQuestion = 0;

function values() {
  const query = new URLSearchParams({ game_name: marker.dataset.chosenGame ?? "" });
  for (const [name, value] of new FormData(form)) {
    if (!["csrfmiddlewaretoken", "description", "entry_code"].includes(name)) {
      query.set(name, String(value));
    }
  }
  return query;
}

function showOptionsOfGame() {
  const game = values().get("game_name");
  for (const field of form.querySelectorAll("[data-game]")) {
    field.closest(".form-row")?.toggleAttribute("hidden", field.getAttribute("data-game") !== game);
  }
}

function showSettingsOfFormat() {
  const formats = form.querySelector("select[name=format]");
  const chosen = formats?.querySelector("option:checked");
  if (!formats || !chosen) return;
  /** @param {Element} option */
  const settingsOf = (option) => option.getAttribute("data-settings")?.match(/\S+/g) ?? [];
  const own = new Set(settingsOf(chosen));
  for (const name of [...formats.children].flatMap(settingsOf)) {
    form.querySelector(`.field-${name}`)?.toggleAttribute("hidden", !own.has(name));
  }
  required(".field-format .help", form).textContent = chosen.getAttribute("data-summary");
}

async function updateEstimate() {
  const shown = form.querySelector(".field-estimate .readonly");
  if (!shown) return;
  const question = ++latestQuestion;
  const text = await fetch(`${marker.dataset.estimate}?${values()}`)
    .then(async (answer) => (await answer.json()).text)
    .catch(() => "–");
  if (question === latestQuestion) shown.textContent = text;
}

/** The server suggests a start in UTC. This keeps the moment, and puts it on the reader's clock. */
function useOwnTimeZone() {
  const zones = /** @type {HTMLSelectElement} */ (required("[name=time_zone]", form));
  const start = /** @type {HTMLInputElement} */ (required("[name=starts_at]", form));
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (![...zones.options].some((option) => option.value === own)) return;
  const moment = new Date(`${start.value}Z`);
  const onOwnClock = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  zones.value = own;
  start.value = onOwnClock.toISOString().slice(0, 16);
}

if ("fresh" in marker.dataset) useOwnTimeZone();
showOptionsOfGame();
showSettingsOfFormat();
form.addEventListener("change", showSettingsOfFormat);
form.addEventListener("change", showOptionsOfGame);
form.addEventListener("change", updateEstimate);
