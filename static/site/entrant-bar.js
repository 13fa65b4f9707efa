/** The strip on every page that tells an entrant what is next in each of their events. */
import { api, Refusal } from "../js/api.js";
import { html, required } from "../js/dom.js";
import { filled } from "../js/text.js";
import { timeLeftInWords } from "./countdown.js";
import { isHere, openIfFree } from "./game-opener.js";

/**
 * @typedef {object} News
 * @property {string} tournamentId
 * @property {string} name
 * @property {string} state
 * @property {string} message
 * @property {string | null} startsAt
 * @property {string | null} endsAt
 * @property {boolean} mayCheckIn
 * @property {{map: string, label: string}[]} mapsToBan
 * @property {{announcementId: string, text: string} | null} announcement
 * @property {string | null} noticeId only of news that may be put away
 * @property {import("./game-opener.js").EventGame | null} game
 */

// It is a cookie so that the server leaves these out of the next page too.
const DISMISSED_COOKIE = "dismissed_news";
const MOST_DISMISSED = 20;
const DISMISSED_FOR_SECONDS = 30 * 86_400;
const SOON_MS = 15_000;
const STATES_WITH_GAMES_AHEAD = ["waitlisted", "entered", "starting", "playing", "waiting", "paused"];

export class EntrantBar {
  #element = required("[data-entrant-bar]");
  #serverAheadMs;
  /** @type {News[]} */
  #news = [];
  #drawn = "";
  #ticking = 0;
  hasGamesAhead = false;

  /** @param {number} serverAheadMs as it was measured when the page came */
  constructor(serverAheadMs) {
    this.#serverAheadMs = serverAheadMs;
  }

  get expectsGameSoon() {
    return this.#news.some(
      ({ state, startsAt, mapsToBan }) =>
        mapsToBan.length ||
        (state === "waiting" && !startsAt) ||
        (startsAt && this.#msUntil(startsAt) < SOON_MS),
    );
  }

  /** @param {News[]} news */
  async show(news) {
    this.#news = news;
    this.hasGamesAhead = news.some((each) => STATES_WITH_GAMES_AHEAD.includes(each.state));
    this.#draw();
    await openIfFree(news.flatMap((each) => each.game ?? []));
  }

  #draw() {
    const shown = this.#news.filter((each) => !dismissed().includes(each.noticeId ?? "none"));
    const announced = this.#news.filter((each) => each.announcement && !dismissed().includes(announcementKey(each)));
    // Redrawing unchanged rows would take the focus away, and have them read aloud again.
    const version = JSON.stringify([
      shown.map((each) => ({ ...each, game: each.game?.gameId })),
      announced.map(announcementKey),
    ]);
    if (version === this.#drawn) return;
    this.#drawn = version;
    this.#element.replaceChildren(
      ...shown.map((each) => this.#row(each)),
      ...announced.map((each) => this.#announcement(each)),
    );
    clearInterval(this.#ticking);
    if (shown.some((each) => each.startsAt ?? each.endsAt))
      this.#ticking = setInterval(() => this.#tick(), 500);
    this.#tick();
  }

  /** @param {News} news */
  #row(news) {
    const { tournamentId, name, message, noticeId, game } = news;
    const moment = news.startsAt ?? news.endsAt;
    const link = html("a", { href: `/tournaments/${tournamentId}` }, html("bdi", {}, name));
    const words = html("span", {}, link, ` ${message} `);
    if (moment) words.append(html("time", { datetime: moment, "aria-live": "off" }));
    const row = html("p", { "data-here": game !== null && isHere(game.gameId) }, words);
    if (game && !isHere(game.gameId)) {
      const play = { class: "button primary small", href: `/games/${game.gameId}` };
      row.append(html("a", play, gettext("Go to your game")));
    }
    if (news.mayCheckIn) row.append(this.#answer(gettext("Check in"), news, "check-in"));
    if (news.mapsToBan.length) {
      const bans = news.mapsToBan.map(({ map, label }) => {
        const words = filled(gettext("Ban %(map)s"), { map: label });
        return this.#answer(words, news, "ban", { map });
      });
      const none = this.#answer(gettext("No ban"), news, "ban", { map: null });
      row.append(html("span", { class: "maps-to-ban" }, ...bans, none));
    }
    if (noticeId) row.append(this.#dismissButton(noticeId));
    return row;
  }

  /** @param {News} news */
  #announcement(news) {
    const from = html("a", { href: `/tournaments/${news.tournamentId}` }, gettext("From the host:"));
    const words = html("span", {}, from, " ", html("bdi", {}, news.announcement?.text ?? ""));
    return html("p", { "data-announcement": true }, words, this.#dismissButton(announcementKey(news)));
  }

  /**
   * A button that answers what the news asks.
   * @param {string} label
   * @param {News} news
   * @param {string} route
   * @param {object} [body]
   */
  #answer(label, { tournamentId }, route, body) {
    const button = html("button", { class: "button primary small" }, label);
    button.addEventListener("click", async () => {
      button.toggleAttribute("disabled", true);
      try {
        await api("POST", `/tournaments/${tournamentId}/${route}`, body).catch((error) => {
          // A refusal means that the event has moved on, and its news will say how.
          if (!(error instanceof Refusal)) throw error;
        });
        await this.show((await api("GET", "/me/inbox")).tournaments);
      } catch {
        button.textContent = filled(gettext("%(label)s: try again"), { label });
      }
      button.toggleAttribute("disabled", false);
    });
    return button;
  }

  /** @param {string} noticeId */
  #dismissButton(noticeId) {
    const button = html("button", { class: "header-item", "aria-label": gettext("Dismiss") }, "✕");
    button.addEventListener("click", () => {
      const ids = [...dismissed(), noticeId].slice(-MOST_DISMISSED).join(".");
      document.cookie = `${DISMISSED_COOKIE}=${ids}; path=/; max-age=${DISMISSED_FOR_SECONDS}; samesite=lax`;
      this.#draw();
    });
    return button;
  }

  #tick() {
    for (const time of this.#element.querySelectorAll("time")) {
      const ms = this.#msUntil(time.dateTime);
      const wait = timeLeftInWords(ms);
      time.textContent =
        ms > 0 ? filled(gettext("in %(wait)s"), { wait }) : gettext("any moment now");
    }
  }

  /** @param {string} moment */
  #msUntil(moment) {
    return Date.parse(moment) - this.#serverAheadMs - Date.now();
  }
}

/** @param {News} news */
function announcementKey({ announcement }) {
  return `said-${announcement?.announcementId}`;
}

function dismissed() {
  return document.cookie.match(`(?:^|; )${DISMISSED_COOKIE}=([^;]+)`)?.[1].split(".") ?? [];
}
