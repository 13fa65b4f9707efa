import { html } from "../js/dom.js";
import { filled } from "../js/text.js";

/** @import { Finding } from "./types.js" */

/** @type {Record<string, {sign: string, name: string}>} */
export const MARKS = {
  inaccuracy: { sign: "?!", name: gettext("Inaccuracy") },
  mistake: { sign: "?", name: gettext("Mistake") },
  blunder: { sign: "??", name: gettext("Blunder") },
  luck: { sign: "✶", name: gettext("Bad luck") },
};

/** @type {Record<string, string>} */
export const NOTES = {
  opening: gettext("It was made before this try began."),
  shop: gettext("Shopping is not judged."),
  forced: gettext("It was the only move."),
  timeout: gettext("Time ran out, so there is no move to judge."),
  resign: gettext("Resigning is not judged."),
  already_lost: gettext("Against best play, the game was lost already."),
  missed_win: gettext("It missed a forced win."),
  allowed_loss: gettext("It allowed a forced loss."),
  delayed_win: gettext("It passed up a quick win for a much longer one."),
  hastened_loss: gettext("The game was lost against best play, but this made it easy."),
};

export const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" })
  .format;

/** @param {Finding} finding */
export const marksOf = ({ label, badLuck }) => [label ?? [], badLuck ? "luck" : []].flat();

/**
 * @param {string} mark
 * @param {boolean} [isNamed] whether its name stands beside it anyway
 */
export function badge(mark, isNamed = false) {
  const { sign, name } = MARKS[mark];
  const reading = isNamed ? { "aria-hidden": "true" } : { role: "img", "aria-label": name };
  return html("span", { class: "slip", "data-mark": mark, title: name, ...reading }, sign);
}

/** @param {Finding} finding */
export function costOf({ note, loss }) {
  const text = gettext("It cost %(share)s of the chance to win.");
  return NOTES[note ?? ""] ?? filled(text, { share: percent(loss) });
}
