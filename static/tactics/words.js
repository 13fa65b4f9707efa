import { finalPoints } from "../game/parts.js";
import { filled } from "../js/text.js";
import { changesBetween, nodesIn, typeOf } from "./view.js";

/** @import { Move } from "../game/types.js" */
/** @import { Game } from "./board.js" */
/** @import { Piece, View } from "./view.js" */

/** @typedef {Record<string, {name: string, hint: string}>} Glossary */

export const SEAT_NAMES = [gettext("Round side"), gettext("Square side")];

/** @type {Glossary} */
export const PIECES = {
  nexus: { name: gettext("Nexus"), hint: gettext("Steps any way. If it dies, its side loses.") },
  anchor: { name: gettext("Anchor"), hint: gettext("Steps any way, and can lock down.") },
  phantom: {
    name: gettext("Phantom"),
    hint: gettext("Jumps, and is unseen unless it is beside an enemy."),
  },
  blade: { name: gettext("Blade"), hint: gettext("Slides along a rank or a file.") },
};

/** @type {Glossary} in the shop's order */
export const ITEMS = {
  mine: { name: gettext("Mine"), hint: gettext("Hidden; stops and hits an enemy.") },
  overclock: { name: gettext("Overclock"), hint: gettext("One more action in a turn.") },
  extra_blade: { name: gettext("Extra blade"), hint: gettext("A third blade joins your side.") },
  scout: { name: gettext("Scout"), hint: gettext("See enemy purchases and HP.") },
  fortify: { name: gettext("Fortify"), hint: gettext("More HP for one piece, kept secret.") },
};

/** @type {Glossary} */
export const ORDERS = {
  mine: { name: ITEMS.mine.name, hint: gettext("Lay a hidden mine near one of your pieces.") },
  lockdown: {
    name: gettext("Lockdown"),
    hint: gettext("Enemies beside your anchor may move only to attack it."),
  },
  overclock: ITEMS.overclock,
  pass: { name: gettext("End turn"), hint: gettext("Give up the actions that you have left.") },
};

/** @type {Glossary} */
export const COMMANDERS = {
  aggressive: { name: gettext("Aggressive"), hint: gettext("longer slides, free overclocks") },
  defensive: { name: gettext("Defensive"), hint: gettext("a tougher anchor") },
  tactician: { name: gettext("Tactician"), hint: gettext("a free mine and scout") },
  economist: { name: gettext("Economist"), hint: gettext("more gold") },
};

/** @type {Glossary} */
export const GROUND = {
  node: {
    name: gettext("Node"),
    hint: gettext("Yours once you step on it, until the enemy does."),
  },
  hill: { name: gettext("High ground"), hint: gettext("Shields the piece that climbs it.") },
  wall: { name: gettext("Wall"), hint: gettext("Nothing stands on it or slides through it.") },
  teleporter: { name: gettext("Teleporter"), hint: gettext("Carries a piece to its twin.") },
  fog: { name: gettext("Fog"), hint: gettext("The enemy phantom could be hiding there.") },
};

/** @type {Game["endReason"]} */
export function endReason(turn, nameOf) {
  if (turn.result?.reason === "limit")
    return `${gettext("The last turn is over.")} ${finalPoints(turn, nameOf)}`;
  const text = {
    checkmate: gettext("Checkmate: %(loser)s lost the nexus."),
    attrition: gettext("Attrition: %(loser)s has only the nexus left."),
    domination: gettext("Domination: %(winner)s began %(turns)s turns in a row with %(nodes)s nodes."),
  }[turn.result?.reason ?? ""];
  const seat = turn.board.ending?.winner ?? 0;
  const names = { winner: nameOf(seat), loser: nameOf(1 - seat) };
  return text && filled(text, { ...turn.board.dominationGoal, ...names });
}

/** @type {Game["warning"]} */
export function warning({ domination, dominationGoal, phase }, nameOf) {
  const seat = domination.indexOf(Math.max(...domination));
  if (phase !== "play" || !domination[seat]) return "";
  const values = { name: nameOf(seat), count: domination[seat], ...dominationGoal };
  const text = gettext("Domination: %(name)s has held %(nodes)s nodes for %(count)s of the %(turns)s turns that win.");
  return filled(text, values);
}

/** @param {string} id */
export function pieceName(id) {
  const [type, number] = id.split("-");
  return number ? `${PIECES[type].name} ${number}` : PIECES[type].name;
}

/** @param {string} item */
export function itemName(item) {
  const [kind, piece] = item.split(":");
  return piece ? `${ITEMS[kind].name}: ${pieceName(piece)}` : ITEMS[kind].name;
}

/** @param {string[]} basket */
export function basketInWords(basket) {
  const names = [...new Set(basket)].map((item) => {
    const count = basket.filter((each) => each === item).length;
    return count > 1 ? `${itemName(item)} ×${count}` : itemName(item);
  });
  return names.join(", ") || gettext("nothing");
}

/** @param {number} count */
export const goldInWords = (count) => filled(gettext("%(count)s gold"), { count });

/**
 * @param {View} view
 * @param {number} seat
 */
export function sideName(view, seat) {
  if (view.seat === undefined) return SEAT_NAMES[seat];
  return seat === view.seat ? gettext("yours") : gettext("enemy");
}

/**
 * @param {View} view
 * @param {Piece} piece
 */
export function pieceInWords(view, { id, seat, hp, shield }) {
  const parts = [
    `${pieceName(id)} (${sideName(view, seat)})`,
    filled(gettext("%(hp)s HP"), { hp }),
    shield && gettext("shielded"),
    seat === view.seat && view.acted?.includes(id) && gettext("has acted"),
  ];
  return parts.filter(Boolean).join(", ");
}

/** @param {string} id */
export const pieceHint = (id) => `${pieceName(id)}. ${PIECES[typeOf(id)].hint}`;

/**
 * What a move would do, read off the server's preview.
 * @param {Move} move
 * @param {View} view
 * @param {View} foreseen
 */
export function outcome(move, view, foreseen) {
  const square = move.to ?? move.position;
  if (!square) return ORDERS[move.action].hint;
  if (move.position) return filled(gettext("Lays a mine on %(square)s."), { square });
  const piece = pieceName(move.piece);
  const sentences = [filled(gettext("%(piece)s to %(square)s."), { piece, square })];
  for (const { was, now } of changesBetween(view, foreseen)) {
    const values = { piece: pieceName(was.id), square: now?.pos };
    const say = (/** @type {string} */ text) => sentences.push(filled(text, values));
    if (!now) say(gettext("Captures: %(piece)s."));
    else if (was.seat !== view.seat) say(gettext("Hits: %(piece)s, which survives."));
    else if (now.pos !== square) say(gettext("Is carried to %(square)s."));
    else if (now.shield) say(gettext("Gains a shield."));
    else if (was.shield) say(gettext("Loses its shield."));
  }
  if (nodesIn(foreseen).get(square) !== nodesIn(view).get(square))
    sentences.push(gettext("Claims the node."));
  if (foreseen.ending) sentences.push(gettext("That ends the game."));
  return sentences.join(" ");
}
