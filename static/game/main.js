import { all, loadStyles, required } from "../js/dom.js";
import { wireControls } from "./controls.js";
import { notifyOfFailure } from "./notices.js";
import { Table } from "./table.js";

/** @type {import("./types.js").Page} */
const page = JSON.parse(required("#game-data").textContent);

// The server read its clock about when the page began to arrive, not when this script runs.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const arrivedAt = Date.now() - performance.now() + (navigation?.responseStart ?? 0);

export const table = new Table(await import(page.boardUrl), page, page.serverTime - arrivedAt);
const [replay] = await Promise.all([
  page.turn.result && loadReplay(),
  document.querySelector("#reasoning") &&
    import("./reasoning.js").then(({ Reasoning }) => new Reasoning(table, page.runLength)),
]);
if (!replay) table.addEventListener("draw", loadReplayOnceOver);
wireControls(table);
const review = document.getElementById("review");
for (const button of review?.querySelectorAll("button[value]") ?? [])
  button.addEventListener("click", () => useReview(button.getAttribute("value")));
await table.start(page.replay.at);
if (review?.hasAttribute("data-asked")) useReview("read");
if (page.replay.play) replay?.playSoon(page.replay.until);

async function loadReplay() {
  const [{ Replay }] = await Promise.all([
    import("./replay.js"),
    loadStyles("game/replay.css"),
    ...all("#replay [data-script]").map((tool) => import(String(tool.dataset.script))),
  ]);
  return new Replay(table, page.replay);
}

function loadReplayOnceOver() {
  if (!table.turn.result) return;
  table.removeEventListener("draw", loadReplayOnceOver);
  loadReplay().then((loaded) => loaded.draw(), notifyOfFailure);
}

/** @param {string | null} tool its code is fetched only now, so a game in play never pays for it */
function useReview(tool) {
  import(String(review?.dataset.script)).then((tools) => tools.use(tool, table), notifyOfFailure);
}
