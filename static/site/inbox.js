/** Polls for what awaits you: challenges, your move in a game, and news of your events. */
import { api } from "../js/api.js";
import { html, required } from "../js/dom.js";
import { stored } from "../js/storage.js";
import { filled } from "../js/text.js";
import { openIfFree } from "./game-opener.js";
import { poll } from "./polling.js";

/**
 * @typedef {{challengeId: string, title: string, rematch: boolean, challenger: {name: string}}} Challenge
 * @typedef {{gameId: string, title: string, players: {name: string}[]}} Game
 * @typedef {{href: string, headline: string, title: string, badge: string, button: string}} Call
 */

const EVERY_MS = 4000;
const EVERY_MS_BEFORE_A_GAME = 1500;
const EVERY_MS_HIDDEN = 10_000;

const dismissedCalls = stored("sessionStorage", "dismissed-calls");

/** @param {Challenge} challenge */
const challengeUrl = (challenge) => `/challenges/${challenge.challengeId}`;
/** @param {Game} game */
const gameUrl = (game) => `/games/${game.gameId}`;

export function watchInbox() {
  const strip = required("[data-entrant-bar]");
  const serverAheadMs = Date.parse(strip.dataset.serverTime ?? "") - Date.now();
  /** @type {import("./entrant-bar.js").EntrantBar | undefined} fetched only for somebody in an event */
  let bar;
  let hasHeard = false;
  const hasHeader = document.querySelector("[data-inbox]") !== null;
  let shown = "";

  /** @param {{challenges: Challenge[], games: Game[], ready: Game[]}} inbox */
  function showInHeader(inbox) {
    // What this very page shows isn't news.
    const challenges = inbox.challenges.filter((each) => challengeUrl(each) !== location.pathname);
    const ready = inbox.ready.filter((each) => gameUrl(each) !== location.pathname);
    const shownAlready = [location.pathname, ...ready.map(gameUrl)];
    const games = inbox.games.filter((each) => !shownAlready.includes(gameUrl(each)));
    const calls = [...ready.map(callToGame), ...challenges.map(callToChallenge)];
    // Redrawing an unchanged list would take the keyboard's focus away.
    const waiting = [calls.map((each) => each.href), games.map(gameUrl)].join(" ");
    if (waiting === shown) return;
    shown = waiting;
    showList(calls, games);
    showToast(calls);
  }

  async function look() {
    const inbox = await api("GET", "/me/inbox");
    if (hasHeader) showInHeader(inbox);
    document.dispatchEvent(new CustomEvent("inbox", { detail: inbox }));
    if (!bar && (inbox.tournaments.length || strip.childElementCount)) {
      const { EntrantBar } = await import("./entrant-bar.js");
      bar ??= new EntrantBar(serverAheadMs);
    }
    hasHeard = true;
    // With no game to open, this still tells the other tabs that this one is in sight.
    await (bar ? bar.show(inbox.tournaments) : openIfFree([]));
  }

  function everyMs() {
    if (bar?.expectsGameSoon) return EVERY_MS_BEFORE_A_GAME;
    return document.hidden ? EVERY_MS_HIDDEN : EVERY_MS;
  }

  // An entrant may be looking at another site, and the clock of their game won't wait.
  poll(look, everyMs, { whileHidden: () => bar?.hasGamesAhead ?? !hasHeard });
}

/**
 * @param {Call[]} calls
 * @param {Game[]} games
 */
function showList(calls, games) {
  const items = [
    ...calls.map((each) => item(each.href, each.headline, each.title, each.badge)),
    ...games.map((each) => {
      const names = new Set(each.players.map((player) => player.name));
      const between = names.size > 1 ? [...names].join(" · ") : gettext("Pass and play");
      return item(gameUrl(each), each.title, between, gettext("Your move"));
    }),
  ];
  required("[data-inbox-list]").replaceChildren(...items);
  required("[data-inbox-empty]").hidden = items.length > 0;
  const count = required("[data-inbox-count]");
  count.textContent = String(items.length);
  count.hidden = items.length === 0;
}

/**
 * @param {string} href
 * @param {string} headline
 * @param {string} detail
 * @param {string} call
 */
function item(href, headline, detail, call) {
  return html(
    "a",
    { class: "menu-item", href },
    html("span", {}, html("strong", {}, headline), html("small", {}, detail)),
    html("span", { class: "badge go" }, call),
  );
}

/**
 * @param {Challenge} challenge
 * @returns {Call}
 */
function callToChallenge(challenge) {
  const text = challenge.rematch
    ? gettext("%(name)s wants a rematch")
    : gettext("%(name)s challenges you");
  return {
    href: challengeUrl(challenge),
    headline: filled(text, { name: challenge.challenger.name }),
    title: challenge.title,
    badge: gettext("Answer"),
    button: gettext("Open the challenge"),
  };
}

/**
 * @param {Game} game whose clock waits for the reader to open it
 * @returns {Call}
 */
function callToGame(game) {
  const [headline, button] = [gettext("Your game is ready"), gettext("Go to your game")];
  return { href: gameUrl(game), headline, title: game.title, badge: button, button };
}

/**
 * Somebody is waiting, so the first call shows without being looked for.
 * @param {Call[]} calls
 */
function showToast(calls) {
  const place = required("[data-inbox-toast]");
  const call = calls.find((each) => !dismissedCalls.load()?.includes(each.href));
  if (!call) return place.replaceChildren();
  const later = html("button", { class: "header-item", "aria-label": gettext("Later") }, "✕");
  later.addEventListener("click", () => {
    dismissedCalls.save(calls.map((each) => each.href));
    place.replaceChildren();
  });
  const open = html("a", { class: "button primary small", href: call.href }, call.button);
  place.replaceChildren(
    html(
      "div",
      { class: "card challenge-toast" },
      html("span", {}, html("strong", {}, call.headline)),
      html("div", { class: "cluster" }, open, later),
    ),
  );
}
