/** Shows the buttons for draws and phrases. Their code is fetched only once it is needed. */
import { table } from "./main.js";
import { notifyOfFailure } from "./notices.js";

const [offer, standing, say, goodGame, report, missed] = [
  "offer-draw",
  "draw-offer",
  "say",
  "good-game",
  "report",
  "missed-phrases",
].map((id) => document.getElementById(id));

/** @param {(draws: typeof import("./draws.js")) => unknown} use */
const withDraws = (use) => import("./draws.js").then(use, notifyOfFailure);
/** @param {(phrases: typeof import("./phrases.js")) => unknown} use */
const withPhrases = (use) => import("./phrases.js").then(use, notifyOfFailure);
let hasHadOffer = false;

function show() {
  const { result, drawOfferedBy } = table.turn;
  offer?.toggleAttribute("hidden", result !== null || drawOfferedBy !== null);
  report?.toggleAttribute("hidden", result !== null);
  goodGame?.toggleAttribute("hidden", result === null);
  hasHadOffer ||= drawOfferedBy !== null;
  if (standing && hasHadOffer) withDraws((draws) => draws.showOffer());
}

/** @param {import("./phrases.js").Said[]} said */
function hear(said) {
  const here = said.filter(({ gameId }) => gameId === table.turn.gameId);
  if (here.length) withPhrases((phrases) => phrases.hear(here));
}

for (const button of [offer, standing])
  button?.addEventListener("click", () => withDraws((draws) => draws.askAboutDraw()));
table.addEventListener("draw", show);
show();

if (say) {
  say.hidden = false;
  say.addEventListener("click", () => withPhrases((phrases) => phrases.choosePhrase()));
  goodGame?.addEventListener("click", () => withPhrases((phrases) => phrases.say("good_game")));
  document.addEventListener("inbox", (event) =>
    hear(/** @type {CustomEvent} */ (event).detail.phrases),
  );
  let hiddenAt = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (navigator.onLine) withPhrases((phrases) => phrases.catchUp(hiddenAt));
  });
  hear(JSON.parse(missed?.textContent ?? "[]"));
}
