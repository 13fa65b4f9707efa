import { finalPoints } from "../game/parts.js";
import { filled } from "../js/text.js";
import { traitOf } from "./view.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Piece, View } from "./view.js" */

export const SEAT_NAMES = [
  gettext("Cross"),
  gettext("Ring"),
  gettext("Triangle"),
  gettext("Square"),
];

/** @type {Record<string, string>} */
export const TIER_NAMES = {
  utility: gettext("Utility"),
  tactical: gettext("Tactical"),
  spectacle: gettext("Spectacle"),
};

/** @type {Record<string, string>} */
export const DIRECTION_NAMES = {
  left: gettext("Left"),
  up: gettext("Up"),
  down: gettext("Down"),
  right: gettext("Right"),
};

/** @type {Record<string, {name: string, hint: string}>} */
export const SPECIALS = {
  anchor: { name: gettext("Anchor"), hint: gettext("A marker that can't be moved or taken.") },
  dictator: {
    name: gettext("Dictator"),
    hint: gettext("Play a cell, and say where opponents must play."),
  },
  placement: {
    name: gettext("Placement"),
    hint: gettext("Play a cell, and route the next move by it."),
  },
  emp: {
    name: gettext("EMP"),
    hint: gettext("Strip a macro of its tricks, and jam specials there."),
  },
  push: { name: gettext("Push"), hint: gettext("Shove a chain of pieces one step.") },
  overwrite: {
    name: gettext("Overwrite"),
    hint: gettext("Take an opponent's marker, and anchor it."),
  },
  sandwich: {
    name: gettext("Sandwich"),
    hint: gettext("Flip the markers caught between two of yours."),
  },
  bait: { name: gettext("Bait"), hint: gettext("Hide a trap among decoys.") },
  mirror: { name: gettext("Mirror"), hint: gettext("Play a cell and its opposite at once.") },
  nuke: { name: gettext("Nuke"), hint: gettext("Empty a macro when your next turn begins.") },
  gravity: { name: gettext("Gravity"), hint: gettext("Pull every loose piece toward one edge.") },
};

/** @type {import("./board.js").Game["endReason"]} */
export function endReason(turn, nameOf) {
  const { result, board } = turn;
  if (result?.reason === "line") {
    const name = nameOf(result.ranks.indexOf(1));
    return filled(gettext("%(name)s claimed three macros in a row."), { name });
  }
  if (result?.reason !== "board") return undefined;
  return board.variant === "classic"
    ? gettext("No macro is left to play in, and nobody has three in a row.")
    : `${gettext("No macro is left to play in.")} ${finalPoints(turn, nameOf, board.out)}`;
}

const PIECES = {
  marker: gettext("%(seat)s"),
  anchored: gettext("%(seat)s, anchored"),
  suspect: gettext("%(seat)s, suspect"),
  bait: gettext("%(seat)s, your bait"),
  decoy: gettext("%(seat)s, your decoy"),
  wall: gettext("wall"),
};

/**
 * @param {View} view
 * @param {Geometry} geometry
 * @param {number} cell
 * @param {{isTarget: boolean, isRecent: boolean}} marks
 */
export function cellLabel(view, geometry, cell, { isTarget, isRecent }) {
  const standing = view.macros[geometry.macroOf(cell)];
  return [
    geometry.cellName(cell),
    pieceName(view.cells[cell]),
    standing === "closed" && gettext("macro closed"),
    typeof standing === "number" &&
      filled(gettext("macro claimed by %(seat)s"), { seat: SEAT_NAMES[standing] }),
    isRecent && gettext("last move"),
    isTarget && gettext("playable"),
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * What a preview shows, in brief.
 * @param {View} view
 * @param {View} after
 * @param {Geometry} geometry
 * @param {(seat: number) => string} nameOf
 */
export function outcomeWords(view, after, geometry, nameOf) {
  if (after.uncertain)
    return gettext("It meets a suspect: a decoy vanishes, but a bait may snap back.");
  const sentences = after.macros.flatMap((standing, index) => {
    if (standing === view.macros[index] || standing === null) return [];
    const macro = geometry.macroName(index);
    if (standing === "closed") return filled(gettext("Closes macro %(macro)s."), { macro });
    if (standing === view.toMove) return filled(gettext("Claims macro %(macro)s."), { macro });
    return filled(gettext("Gives macro %(macro)s to %(name)s."), { macro, name: nameOf(standing) });
  });
  if (after.relay)
    sentences.push(
      filled(gettext("Relays to macro %(macro)s."), {
        macro: geometry.macroName(after.relay.macro),
      }),
    );
  return sentences.join(" ");
}

/** @param {Piece | null} piece */
function pieceName(piece) {
  return piece
    ? filled(PIECES[traitOf(piece)], { seat: SEAT_NAMES[piece.seat ?? 0] })
    : gettext("empty");
}
