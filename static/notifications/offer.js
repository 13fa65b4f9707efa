/** Offers notifications to a player who is about to wait. Only their click makes the browser ask. */
import { loadStyles, required } from "../js/dom.js";
import { stored } from "../js/storage.js";
import { pushState, turnOn } from "./subscription.js";

const NOT_AGAIN_FOR_MS = 14 * 86_400_000;
const THANKS_MS = 4000;

const offer = required("[data-push-offer]");
const declinedAt = stored("localStorage", "push-declined-at");

function decline() {
  declinedAt.save(Date.now());
  offer.hidden = true;
}

async function accept() {
  const words = required("p", offer);
  try {
    if (!(await turnOn())) return decline();
  } catch {
    words.textContent = gettext("Notifications could not be turned on. Try again in a moment.");
    return;
  }
  words.textContent = gettext("Notifications are on.");
  required(".cluster", offer).remove();
  setTimeout(() => (offer.hidden = true), THANKS_MS);
}

if (Date.now() - declinedAt.load() > NOT_AGAIN_FOR_MS && (await pushState()) === "off") {
  required("[data-turn-on]", offer).addEventListener("click", accept);
  required("[data-not-now]", offer).addEventListener("click", decline);
  await loadStyles("notifications/notifications.css");
  offer.hidden = false;
}
