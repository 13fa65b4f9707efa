import { pause } from "../game/motion.js";
import { Refusal, api, csrfToken } from "../js/api.js";

/** @import { Move } from "../game/types.js" */
/** @import { PuzzlePage, Reply, State } from "./types.js" */

const ASK_AGAIN_MS = 1200;
const MOST_ASKS = 50;

/** One puzzle's calls. A stranger becomes a guest at the first that changes anything. */
export class Server {
  /** @param {PuzzlePage} page */
  constructor(page) {
    this.isStranger = page.isStranger;
    this.path = `/puzzles/${page.puzzle.puzzleId}`;
  }

  /** @returns {Promise<State>} */
  state() {
    return api("GET", this.path);
  }

  /** @param {Move} move */
  check(move) {
    return api("POST", `${this.path}/check`, { move });
  }

  /**
   * @param {Move} move
   * @param {number} nonce
   * @returns {Promise<Reply>}
   */
  move(move, nonce) {
    return this.#post(`${this.path}/move`, { move, nonce });
  }

  /** @returns {Promise<Reply>} */
  solution() {
    return this.#post(`${this.path}/solution`, {});
  }

  /**
   * @param {string} game empty for any
   * @param {(words: string) => void} onWait told when the stock has run out
   * @returns {Promise<State>}
   */
  async next(game, onWait) {
    for (let asks = 1; ; asks++) {
      try {
        return await this.#post("/puzzles/next", game ? { game } : {});
      } catch (error) {
        const isComing = error instanceof Refusal && error.code === "not_ready";
        if (!isComing || asks === MOST_ASKS) throw error;
        onWait(error.message);
        await pause(ASK_AGAIN_MS);
      }
    }
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  async #post(path, body) {
    if (this.isStranger) {
      const headers = { "X-CSRFToken": csrfToken() };
      const { ok, status } = await fetch("/puzzles/guest", { method: "POST", headers });
      const message = gettext("A guest can't start just now. Sign in, or try again in a minute.");
      if (!ok) throw new Refusal(status, { error: { code: "no_guest", message } });
      this.isStranger = false;
    }
    return api("POST", path, body);
  }
}
