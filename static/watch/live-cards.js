/** Keeps cards of live games up to date, from one stream that is closed while the tab is hidden. */
import { lastMoveOf } from "../game/lines.js";
import { Pacer } from "../game/pacer.js";
import { all, required } from "../js/dom.js";
import { showPicture } from "./pictures.js";

/** @import { Turn } from "../game/types.js" */

const PACE = { dwellMs: 1000, mostWaiting: 60 };
const SHOW_ENDING_MS = 4000;
const REOPEN_MS = 5000;

/** Shows about a move a second, however fast its game goes. */
export class LiveCard {
  #pacer = new Pacer(
    { show: (turn) => this.#paint(turn), isUrgent: () => false, onIdle: () => {} },
    PACE,
  );
  #heard = -1;
  #shownAt = Date.now();
  #showsEnding = false;
  hasEnded = false;

  /** @param {HTMLElement} element with its game's id in `data-live-game` */
  constructor(element) {
    this.element = element;
    this.gameId = element.dataset.liveGame ?? "";
  }

  /** @param {Turn} turn */
  hear(turn) {
    if (this.hasEnded || (turn.actionCount <= this.#heard && !turn.result)) return;
    this.#heard = turn.actionCount;
    this.hasEnded = Boolean(turn.result);
    this.#pacer.add(turn);
  }

  catchUp() {
    this.#pacer.skipToNewest();
  }

  /** Its ending has been on show for long enough. */
  get isSpent() {
    return this.#showsEnding && Date.now() - this.#shownAt >= SHOW_ENDING_MS;
  }

  /** @param {number} milliseconds */
  isQuietFor(milliseconds) {
    return !this.hasEnded && Date.now() - this.#shownAt >= milliseconds;
  }

  /** @param {Turn} turn */
  async #tellLastMove(turn) {
    const line = this.element.querySelector("[data-last-move]");
    if (!line) return;
    const game = await import(String(line.getAttribute("data-last-move")));
    line.textContent = lastMoveOf(turn, { game, nameOf: (seat) => turn.players[seat].name });
  }

  /** @param {Turn} turn */
  async #paint(turn) {
    const card = this.element;
    if (!card.isConnected) return;
    const source = `/games/${turn.gameId}/picture.svg?at=${turn.actionCount}`;
    if (!(await showPicture(required("img", card), source))) return;
    this.#shownAt = Date.now();
    const ranks = turn.result?.ranks ?? [];
    const hasWinner = ranks.filter((rank) => rank === 1).length === 1;
    card.querySelectorAll("[data-seat]").forEach((name, seat) => {
      name.classList.toggle("to-move", turn.toMove.includes(seat));
      name.classList.toggle("winner", hasWinner && ranks[seat] === 1);
      name.querySelector("[data-wins]")?.replaceChildren(String(turn.series.score[seat]));
    });
    this.#tellLastMove(turn).catch(() => {});
    if (turn.result) {
      this.#showsEnding = true;
      const status = required("[data-status]", card);
      status.classList.remove("live");
      status.textContent = gettext("Over");
    }
  }
}

/** The live cards inside an element. */
export class LiveCards {
  /** @type {LiveCard[]} */
  cards = [];
  /** @type {EventSource | undefined} */
  #stream;
  #timer = 0;

  /** @param {HTMLElement} within */
  constructor(within) {
    this.within = within;
    document.addEventListener("visibilitychange", () => {
      for (const card of this.cards) card.catchUp();
      this.#reopen();
    });
    this.look();
  }

  /** Call it once cards have come or gone. */
  look() {
    this.cards = all("[data-live-game]", this.within).map(
      (element) => this.cards.find((card) => card.element === element) ?? new LiveCard(element),
    );
    this.#reopen();
  }

  #reopen() {
    clearTimeout(this.#timer);
    this.#stream?.close();
    const ids = this.cards.filter((card) => !card.hasEnded).map((card) => card.gameId);
    if (document.hidden || ids.length === 0) return;
    const query = `ids=${ids.join()}&language=${document.documentElement.lang}`;
    const stream = (this.#stream = new EventSource(`/api/v1/games/stream?${query}`));
    stream.onmessage = (message) => {
      /** @type {Turn} */
      const turn = JSON.parse(message.data);
      this.cards.find((card) => card.gameId === turn.gameId)?.hear(turn);
      if (this.cards.every((card) => card.hasEnded)) stream.close();
    };
    // The browser retries a dropped stream by itself, but not a refused one.
    stream.onerror = () => {
      if (stream.readyState !== EventSource.CLOSED) return;
      this.#timer = window.setTimeout(() => this.#reopen(), REOPEN_MS);
    };
  }
}

/**
 * @param {Element} shown
 * @param {HTMLElement} next
 */
export function swap(shown, next) {
  const hadFocus = shown === document.activeElement;
  shown.replaceWith(next);
  if (hadFocus) next.focus();
}
