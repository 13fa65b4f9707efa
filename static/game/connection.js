import { api, Refusal, signedOut } from "../js/api.js";
import { hideSignedOut } from "../js/signed-out.js";

/** @import { Page, Turn } from "./types.js" */

/** @typedef {Record<string, number | string | null>} Query null leaves a name out */

const RETRY_MS = [300, 1000, 2000, 4000];
const WATCH_EVERY_MS = 2000;
// Scripts can't see a stream's heartbeats, so silence this long (or a sleep) is checked by asking.
const SILENCE_MS = 30_000;

/** Keeps the newest turn of one seat's view, by a stream, and hands on each newer one in order. */
export class Connection {
  /** @type {EventSource | null} */
  #stream = null;
  #heardAt = Date.now();
  #failures = 0;
  #retryTimer = 0;
  #mayBringForfeits;

  /**
   * @param {Page} page
   * @param {boolean} isPlayer
   * @param {{onTurn: (turn: Turn) => void, onLink: (link: "made" | "lost" | "refused") => void}} listener
   */
  constructor({ turn, mayBringForfeits }, isPlayer, listener) {
    this.#mayBringForfeits = mayBringForfeits;
    this.latest = turn;
    this.isPlayer = isPlayer;
    this.listener = listener;
  }

  start() {
    this.#listen();
    addEventListener("online", () => this.resync());
    addEventListener("offline", () => this.#lost());
    addEventListener("pagehide", () => this.#hangUp());
    addEventListener("pageshow", (event) => event.persisted && this.resync());
    document.addEventListener("visibilitychange", () => {
      if (!this.#wantsNews) this.#hangUp();
      else if (!document.hidden) this.resync();
    });
    setInterval(() => {
      if (this.#stream && Date.now() - this.#heardAt > SILENCE_MS) this.resync();
    }, WATCH_EVERY_MS);
  }

  /**
   * Calls one of this game's routes, as the seat in view.
   * @param {"GET" | "POST"} method
   * @param {string} route
   * @param {{body?: object, query?: Query}} [details]
   */
  async call(method, route, { body, query } = {}) {
    try {
      return await api(method, this.#path(route, query), body);
    } catch (error) {
      // Anyone may read a game, so an ended session shows as a seat that is no longer the reader's.
      throw error instanceof Refusal && error.code === "not_your_seat" ? signedOut() : error;
    }
  }

  /** @param {Turn} turn from anywhere. A stale one, or another seat's, is ignored. */
  receive(turn) {
    const { seat, actionCount, revision } = this.latest;
    const lead = turn.actionCount - actionCount || turn.revision - revision;
    if (turn.seat !== seat || lead <= 0) return;
    this.latest = turn;
    if (!this.#wantsNews) this.#hangUp();
    this.listener.onTurn(turn);
  }

  /** @param {number} seat another of the reader's own, whose view is followed from now on */
  async changeSeat(seat) {
    this.latest = await this.call("GET", "state", { query: { seat } });
    this.#listen();
  }

  /** Asks how the game stands and listens afresh; and keeps trying until that works. */
  async resync() {
    this.#hangUp();
    try {
      this.receive(await this.call("GET", "state"));
    } catch (error) {
      // They may sign in again in another tab, so it keeps trying then too.
      this.listener.onLink(error instanceof Refusal && error.status === 401 ? "refused" : "lost");
      this.#retryLater();
      return;
    }
    if (this.latest.seat !== null) hideSignedOut();
    this.listener.onLink("made");
    this.#listen();
  }

  get #wantsNews() {
    const { result, series, players } = this.latest;
    // Who forfeits a match by missing every turn is known only just after its game has ended.
    const awaitsVerdict = this.#mayBringForfeits && players.some(({ strikes }) => strikes);
    const settled = result && ((series.over && !awaitsVerdict) || series.nextGameId);
    return !settled && (this.isPlayer || !document.hidden);
  }

  /**
   * @param {string} route
   * @param {Query} [query]
   */
  #path(route, query) {
    const { gameId, seat } = this.latest;
    const pairs = Object.entries({ seat, ...query }).filter(([, value]) => value !== null);
    return `/games/${gameId}/${route}?${pairs.map((pair) => pair.join("=")).join("&")}`;
  }

  #listen() {
    this.#hangUp();
    if (!this.#wantsNews) return;
    const language = document.documentElement.lang;
    const { actionCount: lastEventId, gone } = this.latest;
    const path = this.#path("stream", { lastEventId, language, renew: gone ? "true" : null });
    this.#heardAt = Date.now();
    this.#stream = new EventSource(`/api/v1${path}`);
    this.#stream.onopen = () => (this.#failures = 0);
    this.#stream.onerror = () => {
      if (this.latest.result) this.#mayBringForfeits = false;
      this.#retryLater();
    };
    this.#stream.onmessage = ({ data }) => {
      this.#heardAt = Date.now();
      this.receive(JSON.parse(data));
    };
  }

  #hangUp() {
    clearTimeout(this.#retryTimer);
    this.#stream?.close();
    this.#stream = null;
  }

  #lost() {
    this.listener.onLink("lost");
    this.#retryLater();
  }

  #retryLater() {
    this.#hangUp();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#retryTimer = setTimeout(() => this.resync(), wait);
  }
}
