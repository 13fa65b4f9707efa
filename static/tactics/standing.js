/** How the game stands, in words: the turn, each side's progress and losses, and the key. */
import { html } from "../js/dom.js";
import { filled } from "../js/text.js";
import { emblem, icon } from "./shapes.js";
import { nodesIn, typeOf } from "./view.js";
import { COMMANDERS, GROUND, PIECES, basketInWords, goldInWords, pieceName } from "./words.js";

/** @import { View } from "./view.js" */

/**
 * @param {number} lit
 * @param {number} count
 * @param {string} label
 */
function pips(lit, count, label) {
  const each = Array.from({ length: count }, (_, pip) => html("i", { class: pip < lit && "lit" }));
  return html("span", { class: "pips", role: "img", "aria-label": label }, ...each);
}

/** @param {View} view */
export function turnLine({ turn, turnLimit, toMove, actionsRemaining: left, lastActions }) {
  const title = html(
    "b",
    {},
    filled(gettext("Turn %(turn)s of %(limit)s"), { turn, limit: turnLimit }),
  );
  if (toMove === null) return turn ? [title] : [];
  const spent = lastActions.filter((done) => done.turn === turn && done.action !== "overclock");
  const words = filled(ngettext("%(left)s action left", "%(left)s actions left", left), { left });
  const said = html("span", { "aria-hidden": "true" }, words);
  const actions = [pips(left, left + spent.length, words), said];
  return [title, html("span", { class: "actions", "data-seat": toMove }, ...actions)];
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {string} name
 */
export function sideCard(view, seat, name) {
  const facts = view.turn ? progress(view, seat) : shopping(view, seat);
  const commander = COMMANDERS[view.commanders[seat] ?? ""];
  const bought =
    view.purchases?.[seat] ?? (seat === view.seat ? view.yourPurchases : view.enemyPurchases);
  const notes = [
    commander && `${commander.name}: ${commander.hint}`,
    view.bought[seat] &&
      bought &&
      filled(gettext("Bought: %(items)s"), { items: basketInWords(bought) }),
    ...view.earlierPurchases[seat].map((basket, index) =>
      filled(gettext("Game %(number)s: %(items)s"), {
        number: index + 1,
        items: basketInWords(basket),
      }),
    ),
  ];
  return html(
    "section",
    { class: "side", "data-seat": seat },
    html("h2", {}, html("span", { class: "emblem" }, emblem(seat)), html("bdi", {}, name)),
    html(
      "dl",
      {},
      ...facts.flatMap(([term, ...value]) => [html("dt", {}, term), html("dd", {}, ...value)]),
    ),
    ...notes.flatMap((note) => (note ? html("p", {}, note) : [])),
  );
}

/**
 * @param {View} view
 * @param {number} seat
 */
function shopping({ gold, bought }, seat) {
  return [[bought[seat] ? gettext("Ready") : gettext("Shopping"), goldInWords(gold[seat])]];
}

/**
 * @param {View} view
 * @param {number} seat
 */
function progress(view, seat) {
  const owners = [...nodesIn(view).values()];
  const held = owners.filter((owner) => owner === seat).length;
  const outOf = (/** @type {number} */ count, /** @type {number} */ most) =>
    pips(count, most, filled(gettext("%(count)s of %(most)s"), { count, most }));
  const lost = view.lost[seat].map((id) =>
    html(
      "span",
      { role: "img", "aria-label": pieceName(id), title: pieceName(id) },
      icon(typeOf(id)),
    ),
  );
  const until = view.lockdownUntil[seat];
  return [
    [gettext("Nodes"), outOf(held, owners.length)],
    [gettext("Domination"), outOf(view.domination[seat], view.dominationGoal.turns)],
    [gettext("Lost"), ...(lost.length ? lost : ["–"])],
    ...(until === null
      ? []
      : [[gettext("Lockdown"), filled(gettext("to turn %(turn)s"), { turn: until })]]),
  ];
}

/** @param {View} view */
export function scoring({ turnLimit }) {
  const words = gettext(
    "Points: 3 for each node, 4 for the nexus and 2 for each other piece. They decide the game only after turn %(limit)s.",
  );
  return html("p", { class: "scoring" }, filled(words, { limit: turnLimit }));
}

/** @param {View} view */
export function key({ dominationGoal }) {
  const entries = Object.entries({ ...PIECES, ...GROUND }).map(([shape, { name, hint }]) =>
    html("li", {}, icon(shape), html("span", {}, html("b", {}, name), " ", hint)),
  );
  const goal = gettext(
    "To win, capture the enemy nexus or all its other pieces, or begin %(turns)s turns in a row with %(nodes)s nodes.",
  );
  return html(
    "details",
    { class: "key" },
    html("summary", {}, gettext("Key to the board")),
    html("p", {}, filled(goal, dominationGoal)),
    html("ul", {}, ...entries),
  );
}
