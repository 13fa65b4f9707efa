/** Keeps a person's place in the ladder's queue, and takes them to their game. */
import { api, Refusal } from "../js/api.js";
import { required, setText } from "../js/dom.js";
import { poll } from "../site/polling.js";

const EVERY_MS = 1500;

const form = required("[data-waiting]");
const status = required("[data-status]", form);
const offer = required("[data-offer-after]");
const looking = status.textContent;
const since = Date.now() - 1000 * Number(form.dataset.waiting);

function tick() {
  const seconds = Math.floor((Date.now() - since) / 1000);
  const face = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  required("[role=timer]", form).textContent = face;
  if (!offer.hidden || seconds < Number(offer.dataset.offerAfter)) return;
  offer.hidden = false;
  offer.scrollIntoView({ block: "nearest" });
}

let isLeaving = false;
for (const each of [form, offer]) each.addEventListener("submit", () => (isLeaving = true));

async function look() {
  /** @type {{queues: {gameId: string | null}[]}} */
  const { queues } = await api("GET", "/ladder").catch((error) => {
    const offline = gettext("You are offline. Reconnecting…");
    setText(status, error instanceof Refusal ? error.message : offline);
    throw error;
  });
  setText(status, looking);
  if (isLeaving || (queues.length && !queues[0].gameId)) return;
  isLeaving = true;
  const here = new URL(location.href);
  here.searchParams.set("dropped", "1");
  location.replace(queues.length ? `/games/${queues[0].gameId}` : here);
}

tick();
setInterval(tick, 1000);
// The first turn's clock won't wait for the tab to be looked at.
poll(look, EVERY_MS, { whileHidden: true });
