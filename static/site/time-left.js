/** Once imported, counts down the last hour of each `data-seconds-left`. */
import { all } from "../js/dom.js";
import { filled } from "../js/text.js";
import { timeLeftInWords } from "./countdown.js";

const HOUR_MS = 3_600_000;

/** @type {WeakMap<Element, number>} By this device's clock, which may not be the server's. */
const endings = new WeakMap();

function tick() {
  for (const clock of all("[data-seconds-left]")) {
    const endsAt = endings.get(clock) ?? Date.now() + 1000 * Number(clock.dataset.secondsLeft);
    endings.set(clock, endsAt);
    if (endsAt - Date.now() >= HOUR_MS) continue;
    const time = timeLeftInWords(endsAt - Date.now());
    clock.textContent = filled(gettext("%(time)s left"), { time });
  }
}

tick();
setInterval(tick, 1000);
