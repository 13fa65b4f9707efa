/** Shows the buttons for draws and phrases. Their code is fetched only once it is needed. */
import { table } from "./main.js";
import { notify, reasonFor } from "./notices.js";

const [offer, standing, say, goodGame, report, missed] = [
  "offer-draw",
  "draw-offer",
  "say",
  "good-game",
  "report",
  "missed-phrases",
].map((id) => document.getElementById(id));

/** @param {unknown} error */
const complain = (error) => notify(reasonFor(error));
const draws = () => import("./draws.js");
const phrases = () => import("./phrases.js");
let hasHadOffer = false;

function show() {
  const { result, drawOfferedBy } = table.turn;
  offer?.toggleAttribute("hidden", result !== null || drawOfferedBy !== null);
  report?.toggleAttribute("hidden", result !== null);
  goodGame?.toggleAttribute("hidden", result === null);
  hasHadOffer ||= drawOfferedBy !== null;
  if (standing && hasHadOffer) draws().then((each) => each.showOffer(), complain);
}

/** @param {import("./phrases.js").Said[]} said */
function hear(said) {
  const here = said.filter(({ gameId }) => gameId === table.turn.gameId);
  if (here.length) phrases().then((each) => each.hear(here), complain);
}

for (const button of [offer, standing])
  button?.addEventListener("click", () => draws().then((each) => each.askAboutDraw(), complain));
table.addEventListener("draw", show);
show();

if (say) {
  say.hidden = false;
  say.addEventListener("click", () => phrases().then((each) => each.choosePhrase(), complain));
  goodGame?.addEventListener("click", () =>
    phrases().then((each) => each.say("good_game"), complain),
  );
  document.addEventListener("inbox", (event) =>
    hear(/** @type {CustomEvent} */ (event).detail.phrases),
  );
  let hiddenAt = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (navigator.onLine) phrases().then((each) => each.catchUp(hiddenAt), complain);
  });
  hear(JSON.parse(missed?.textContent ?? "[]"));
}
