/** The switch for this browser, on the page of notifications. */
import { api, Refusal } from "../js/api.js";
import { all, required } from "../js/dom.js";
import { pushState, turnOff, turnOn } from "./subscription.js";

const place = required("[data-this-device]");
const failure = required("[data-failure]", place);
let deviceId = "";

async function show() {
  let state = await pushState();
  if (state === "on") {
    // It may have been removed from another device, or dropped as dead.
    /** @type {{devices: {deviceId: string, isThisOne: boolean}[]}} */
    const { devices } = await api("GET", "/me/notifications");
    deviceId = devices.find((each) => each.isThisOne)?.deviceId ?? "";
    if (!deviceId) state = "off";
  }
  for (const each of all("[data-state]", place)) each.hidden = each.dataset.state !== state;
}

/** @param {() => Promise<unknown>} change */
async function attempt(change) {
  if (place.ariaBusy) return;
  place.ariaBusy = "true";
  failure.hidden = true;
  try {
    await change();
    await show();
    place.querySelector(/** @type {"button"} */ (":not([hidden]) > button"))?.focus();
  } catch (error) {
    const unknown = gettext("That did not work. Try again in a moment.");
    failure.textContent = error instanceof Refusal && error.status > 400 ? error.message : unknown;
    failure.hidden = false;
  }
  place.ariaBusy = null;
}

required("[data-turn-on]").addEventListener("click", () => attempt(turnOn));
required("[data-turn-off]").addEventListener("click", () => attempt(() => turnOff(deviceId)));
await show();
