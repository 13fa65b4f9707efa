import { api } from "../js/api.js";
import { required } from "../js/dom.js";
import { filled } from "../js/text.js";
import { explanation, seriesVerdict } from "./endings.js";
import { announce, notifyOfFailure } from "./notices.js";

/** @import { Seating } from "./seating.js" */
/** @import { Turn } from "./types.js" */

const NEXT_GAME_SECONDS = 5;

/** @param {Turn} turn */
function hasWonMatch({ result, series, seat }) {
  if (!result || seat === null || !series.over || series.nextGameId) return false;
  return series.score[seat] > series.score[1 - seat];
}

/** Why the game ended, and what may follow it. */
export class Outcome {
  #element = required("#outcome");
  #next = /** @type {HTMLAnchorElement} */ (required("#next-game"));
  #rematch = /** @type {HTMLButtonElement | null} */ (document.querySelector("#rematch"));
  #countdown = 0;

  /**
   * @param {Seating} seating
   * @param {Turn} first
   */
  constructor(seating, first) {
    this.seating = seating;
    // Someone who opens an earlier game of a series has come to look at that game.
    this.goesOn = seating.isPlayer && !first.series.nextGameId;
    this.#rematch?.addEventListener("click", () => this.#askForRematch(first.gameId));
  }

  /** @param {Turn} turn */
  draw(turn) {
    const { result, series } = turn;
    required("#download").hidden = !result;
    document.querySelector("#next-level")?.toggleAttribute("hidden", !hasWonMatch(turn));
    this.#element.hidden = !result && !this.seating.hasLeft(turn);
    if (this.#element.hidden) return;
    const sentences = [explanation(turn, this.seating)];
    const isSeries = series.bestOf > 1 || series.games.length > 1;
    const endsSeries = series.over && isSeries && !series.nextGameId;
    // A match of one game can be forfeited too, by the very player who won that game.
    const isForfeited = turn.endings.some(({ type }) => type === "forfeit");
    const hasVerdict = endsSeries || (isForfeited && series.over);
    if (hasVerdict) sentences.push(seriesVerdict(turn, this.seating));
    this.#element.classList.toggle("ends-series", endsSeries);
    required("#reason").textContent = sentences.join(" ");
    const isScored = result?.reason === "aborted" && !series.calledOff;
    document.querySelector("#still-scored")?.toggleAttribute("hidden", !isScored);
    const startsAgain = series.calledOff && turn.endings.some(({ cause }) => cause === "stopped");
    document.querySelector("#played-afresh")?.toggleAttribute("hidden", !startsAgain);
    this.#rematch?.toggleAttribute("hidden", !series.over);
    // Whoever leaves a game of a longer series is still wanted for the next one.
    required("#new-game").hidden = !series.over && (isSeries || result !== null);
    this.#next.hidden = !series.nextGameId;
    if (!series.nextGameId) return;
    this.#next.href = series.nextGameId;
    if (this.goesOn && !this.#countdown) this.#countDown();
  }

  #countDown() {
    let seconds = NEXT_GAME_SECONDS;
    const tick = () => {
      this.#next.textContent = filled(gettext("Next game in %(seconds)s"), { seconds });
      if (seconds-- > 0) return;
      clearInterval(this.#countdown);
      this.#next.textContent = gettext("Next game");
      location.assign(this.#next.href);
    };
    this.#countdown = setInterval(tick, 1000);
    tick();
    announce(gettext("The next game opens in a few seconds."));
  }

  /** @param {string} gameId */
  async #askForRematch(gameId) {
    const button = /** @type {HTMLButtonElement} */ (this.#rematch);
    button.disabled = true;
    try {
      const challenge = await api("POST", `/games/${gameId}/rematch`);
      location.assign(challenge.gameId ?? challenge.url);
    } catch (error) {
      notifyOfFailure(error);
    }
    button.disabled = false;
  }
}
