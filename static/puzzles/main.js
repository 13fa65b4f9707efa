import { notify, notifyOfFailure } from "../game/notices.js";
import { required } from "../js/dom.js";
import { Puzzle } from "./puzzle.js";
import { Server } from "./server.js";

/** @type {import("./types.js").PuzzlePage} */
const page = JSON.parse(required("#exercise-data").textContent);
/** @type {import("../game/types.js").GameModule} */
const game = await import(page.boardUrl);
const server = new Server(page);
const puzzle = new Puzzle(game, server, page.puzzle);
const choice = /** @type {HTMLSelectElement} */ (required("#more-game"));
let isLeaving = false;

async function goToNext() {
  if (isLeaving) return;
  isLeaving = true;
  const chosen = choice.value;
  try {
    const { puzzleId } = await server.next(chosen, (words) => {
      notify(words);
      required("#notice").scrollIntoView({ block: "nearest" });
    });
    if (puzzleId === page.puzzle.puzzleId)
      notify(gettext("Finish this puzzle first, or see its solution."));
    else location.assign(`/puzzles/${puzzleId}${chosen && `?game=${chosen}`}`);
  } catch (error) {
    notifyOfFailure(error);
  }
  required("#notice").scrollIntoView({ block: "nearest" });
  isLeaving = false;
}

required("#own-emblem").append(game.emblem(page.puzzle.turn.seat ?? 0));
puzzle.show();

required("#solution").addEventListener("click", () => puzzle.showSolution());
required("#next").addEventListener("click", goToNext);
required("#more").addEventListener("submit", (event) => {
  event.preventDefault();
  goToNext();
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) puzzle.refresh();
});
