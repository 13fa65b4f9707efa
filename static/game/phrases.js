/** Set phrases. Only their keys travel, and each page shows them in its own language. */
import { api } from "../js/api.js";
import { html, required } from "../js/dom.js";
import { stored } from "../js/storage.js";
import { filled } from "../js/text.js";
import { table } from "./main.js";
import { notify, notifyOfFailure } from "./notices.js";

/** @typedef {{gameId: string, seat: number, phrase: string, text: string, at: string}} Said */

const LINES_SHOWN = 4;
const UNPOLLED_MS = 5000;

const { seating } = table;
const path = `/games/${table.turn.gameId}/phrases`;
const dialog = /** @type {HTMLDialogElement} */ (required("#say-dialog"));
const mute = /** @type {HTMLInputElement} */ (required("#mute-phrases"));
const muted = stored("localStorage", "phrases-muted");
const heardUntil = stored("sessionStorage", `phrases-heard:${table.turn.gameId}`);
let latest = heardUntil.load() ?? 0;
/** @type {Said[]} */
let conversation = [];

mute.checked = muted.load() === true;
mute.addEventListener("change", () => {
  muted.save(mute.checked);
  drawConversation();
});
dialog.addEventListener("close", () => dialog.returnValue && say(dialog.returnValue));

/** @param {string} phrase */
export async function say(phrase) {
  try {
    notify(lineOf(await api("POST", path, { phrase })));
    if (phrase === "good_game" && table.turn.result) document.querySelector("#good-game")?.remove();
  } catch (error) {
    notifyOfFailure(error);
  }
}

export function choosePhrase() {
  dialog.returnValue = "";
  dialog.showModal();
  void loadConversation();
}

/** @param {Said[]} said by others. The inbox repeats each for a minute. */
export function hear(said) {
  const news = said.filter(({ at }) => Date.parse(at) > latest);
  if (!news.length) return;
  latest = Math.max(...news.map(({ at }) => Date.parse(at)));
  heardUntil.save(latest);
  if (dialog.open) void loadConversation();
  else if (!mute.checked) notify(news.map(lineOf).join(" "));
}

/**
 * The inbox has a phrase for only a minute, and a phone may have been in a pocket for longer.
 * @param {number} since by this device's clock
 */
export async function catchUp(since) {
  await loadConversation();
  const from = since + table.sidebar.players.skew - UNPOLLED_MS;
  hear(conversation.filter(({ seat, at }) => !seating.isYou(seat) && Date.parse(at) > from));
}

async function loadConversation() {
  const answer = await api("GET", path).catch(() => null);
  conversation = answer?.phrases ?? conversation;
  drawConversation();
}

function drawConversation() {
  const readable = conversation.filter(({ seat }) => !mute.checked || seating.isYou(seat));
  const lines = readable.slice(-LINES_SHOWN).map((said) => html("div", {}, lineOf(said)));
  required("#said").replaceChildren(...lines);
}

/** @param {Said} said */
function lineOf({ seat, phrase, text }) {
  const words = dialog.querySelector(`[value="${phrase}"]`)?.textContent ?? text;
  const name = seating.isYou(seat) ? gettext("You") : seating.nameOf(seat);
  return filled(gettext("%(name)s: “%(words)s”"), { name, words });
}
