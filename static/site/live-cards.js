/** Keeps cards of live games up to date, from one stream that is closed while the tab is hidden. */
import { required } from "../js/dom.js";

/**
 * @typedef {object} Turn
 * @property {string} gameId
 * @property {number} revision
 * @property {number[]} toMove
 * @property {{ranks: number[]} | null} result
 */

const SHORTEST_FRAME_MS = 600;
const REOPEN_MS = 5000;

/**
 * @param {HTMLElement[]} cards each with its game's id in `data-live-game`
 * @param {(turn: Turn) => void} [onTurn]
 * @returns {() => void} stops following
 */
export function followCards(cards, onTurn) {
  const live = new Map(cards.map((card) => [card.dataset.liveGame, painterOf(card)]));
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  function reopen() {
    clearTimeout(timer);
    stream?.close();
    if (document.hidden || live.size === 0) return;
    stream = new EventSource(`/api/v1/games/stream?ids=${[...live.keys()].join()}`);
    stream.onmessage = (message) => {
      /** @type {Turn} */
      const turn = JSON.parse(message.data);
      live.get(turn.gameId)?.(turn);
      onTurn?.(turn);
      if (turn.result) live.delete(turn.gameId);
      if (live.size === 0) stream?.close();
    };
    // The browser retries a dropped stream by itself, but not a refused one.
    stream.onerror = () => {
      if (stream?.readyState === EventSource.CLOSED) timer = window.setTimeout(reopen, REOPEN_MS);
    };
  }

  document.addEventListener("visibilitychange", reopen);
  reopen();
  return () => {
    document.removeEventListener("visibilitychange", reopen);
    live.clear();
    reopen();
  };
}

/**
 * However fast a game goes, its card asks for one picture at a time, and always ends on the latest.
 * @param {HTMLElement} card
 * @returns {(turn: Turn) => void}
 */
function painterOf(card) {
  /** @type {Turn | null} */
  let waiting = null;
  let painting = false;
  return async (turn) => {
    waiting = turn;
    if (painting) return;
    painting = true;
    while (waiting) {
      const next = waiting;
      waiting = null;
      await paint(card, next);
      await new Promise((resolve) => setTimeout(resolve, SHORTEST_FRAME_MS));
    }
    painting = false;
  };
}

/**
 * @param {HTMLElement} card
 * @param {Turn} turn
 */
async function paint(card, turn) {
  const shown = required("img", card);
  const picture = /** @type {HTMLImageElement} */ (shown.cloneNode());
  picture.src = `/games/${turn.gameId}/picture.svg?revision=${turn.revision}`;
  try {
    await picture.decode();
    shown.replaceWith(picture);
  } catch {
    // The old picture stays until the next move.
  }
  const ranks = turn.result?.ranks ?? [];
  const hasWinner = ranks.filter((rank) => rank === 1).length === 1;
  card.querySelectorAll("[data-seat]").forEach((name, seat) => {
    name.classList.toggle("to-move", turn.toMove.includes(seat));
    name.classList.toggle("winner", hasWinner && ranks[seat] === 1);
  });
  if (turn.result) {
    const status = required("[data-status]", card);
    status.classList.remove("live");
    status.textContent = gettext("Over");
  }
}

/** @param {ParentNode} within */
export function liveCardsIn(within) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll("[data-live-game]")]);
}
