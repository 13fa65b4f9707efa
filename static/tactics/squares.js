import { gridOf } from "../game/parts.js";
import { html, refill, setIfChanged } from "../js/dom.js";
import { filled } from "../js/text.js";
import { drawing, glyph, hill, node, teleporter, wall } from "./shapes.js";
import { SIDE, minesIn, nodesIn, piecesIn, teleporterPairsIn } from "./view.js";
import { GROUND, ITEMS, pieceInWords, sideName } from "./words.js";

/** @import { Move } from "../game/types.js" */
/** @import { Facing, View } from "./view.js" */

/**
 * @typedef {object} Marks what the player is in the middle of
 * @property {Map<string, Move>} targets by square
 * @property {string[]} movable the squares of pieces that may be picked up
 * @property {string | undefined} selected
 * @property {string | undefined} aimed
 * @property {View | null} foreseen
 */

/** The ground: terrain, fog, nodes, mines, zones and targets, each square with its spoken label. */
export class Squares {
  cells = Array.from({ length: SIDE * SIDE }, (_, cell) =>
    html("div", { role: "gridcell", "data-cell": cell }),
  );
  element = gridOf(this.cells, "squares");

  /**
   * @param {View} view
   * @param {Facing} facing
   * @param {Marks} marks
   */
  draw(view, facing, { targets, movable, selected, aimed, foreseen }) {
    const pieces = new Map(piecesIn(view).map((piece) => [piece.pos, piece]));
    const [groundAt, comingAt] = [groundFinder(view), groundFinder(foreseen ?? view)];
    this.cells.forEach((element, cell) => {
      const square = facing.squareAt(cell);
      const [ground, piece, target] = [groundAt(square), pieces.get(square), targets.get(square)];
      const classes = [
        "square",
        (cell + Math.floor(cell / SIDE)) % 2 && "dark",
        ground.fog && "fog",
        movable.includes(square) && "movable",
        square === aimed && "aimed",
        target && `target ${targetKinds(target, piece).join(" ")}`,
      ];
      const label = [
        square,
        piece && pieceInWords(view, piece),
        ...groundInWords(view, ground),
        ...(target ? targetKinds(target, piece).map((kind) => TARGET_WORDS[kind]) : []),
      ];
      setIfChanged(element, "class", classes.filter(Boolean).join(" "));
      setIfChanged(element, "data-square", square);
      setIfChanged(element, "aria-label", label.filter(Boolean).join(", "));
      setIfChanged(element, "aria-selected", String(square === selected));
      const shown = comingAt(square);
      refill(element, [square, shown], () => [...scenery(shown), ...coordinates(cell, square)]);
    });
  }
}

/** @type {Record<string, string>} */
const TARGET_WORDS = {
  step: gettext("move here"),
  capture: gettext("capture"),
  hit: gettext("hit"),
  claim: gettext("claim the node"),
  lay: gettext("lay a mine here"),
};

/**
 * @param {Move} move a puzzle's carry no notes
 * @param {unknown} victim
 */
function targetKinds({ position, captures, hits, claimsNode }, victim) {
  const kinds = [position && "lay", captures && "capture", hits && "hit", claimsNode && "claim"];
  return kinds.some(Boolean) ? kinds.filter(Boolean) : [victim ? "hit" : "step"];
}

/** @param {View} view */
function groundFinder(view) {
  const { walls, highGround, teleporters } = view.terrain;
  const [nodes, mines] = [nodesIn(view), minesIn(view)];
  const pairs = teleporterPairsIn(view);
  return (/** @type {string} */ square) => ({
    wall: walls.includes(square),
    hill: highGround.includes(square),
    twin: teleporters[square],
    pair: pairs.findIndex((pair) => pair.includes(square)),
    isNode: nodes.has(square),
    owner: nodes.get(square) ?? null,
    mineOf: mines.get(square),
    zones: [0, 1].filter((seat) => view.lockdownZones[seat].includes(square)),
    fog: view.watched?.includes(square) === false,
  });
}

/** @typedef {ReturnType<ReturnType<typeof groundFinder>>} Ground */

/** @param {Ground} ground */
function scenery(ground) {
  const mine = ground.mineOf === undefined ? null : drawing("mine", glyph("mine"));
  mine?.setAttribute("data-seat", String(ground.mineOf));
  return [
    ground.wall && wall(),
    ground.hill && hill(),
    ground.twin && teleporter(ground.pair),
    ground.isNode && node(ground.owner),
    ...ground.zones.map((seat) => html("span", { class: "zone", "data-seat": seat })),
    mine,
  ].flatMap((part) => part || []);
}

/**
 * @param {View} view
 * @param {Ground} ground
 */
function groundInWords(view, { wall, hill, twin, isNode, owner, mineOf, zones, fog }) {
  const holder = owner === null ? gettext("unclaimed") : sideName(view, owner);
  return [
    wall && GROUND.wall.name,
    hill && GROUND.hill.name,
    twin && filled(gettext("Teleporter to %(square)s"), { square: twin }),
    isNode && `${GROUND.node.name} (${holder})`,
    mineOf !== undefined &&
      (mineOf === view.seat
        ? gettext("your mine")
        : `${ITEMS.mine.name} (${sideName(view, mineOf)})`),
    ...zones.map((seat) => `${gettext("Lockdown")} (${sideName(view, seat)})`),
    fog && !wall && GROUND.fog.name,
  ];
}

/**
 * @param {number} cell
 * @param {string} square
 */
function coordinates(cell, [file, rank]) {
  const mark = (/** @type {string} */ name, /** @type {string} */ text) =>
    html("span", { class: name, "data-text": text });
  return [
    ...(cell % SIDE === 0 ? [mark("rank", rank)] : []),
    ...(cell >= SIDE * (SIDE - 1) ? [mark("file", file)] : []),
  ];
}
