/**
 * The engine's view: see `engine/tactics/shapes.py`. The optional keys are a seat's alone.
 * @typedef {object} View
 * @property {"buy" | "play" | "over"} phase
 * @property {number} turn
 * @property {number} turnLimit
 * @property {number} actionsRemaining
 * @property {number | null} toMove
 * @property {boolean[]} bought
 * @property {{highGround: string[], walls: string[], teleporters: Record<string, string>}} terrain
 * @property {{pos: string, owner: "you" | "enemy" | number | null}[]} nodes
 * @property {Record<string, number>} prices
 * @property {Record<string, number>} limits
 * @property {number[]} gold
 * @property {(string | null)[]} commanders
 * @property {string[][][]} earlierPurchases
 * @property {string[][]} lockdownZones
 * @property {(number | null)[]} lockdownUntil
 * @property {(number | null)[]} lockdownReady
 * @property {number[]} domination
 * @property {{nodes: number, turns: number}} dominationGoal
 * @property {string[][]} lost
 * @property {number[]} scores
 * @property {Action[]} lastActions
 * @property {{reason: string, winner: number | null} | null} ending
 * @property {Piece[]} [pieces] a spectator's
 * @property {string[][]} [mines] by seat, in a replay with nothing hidden
 * @property {string[][]} [purchases] likewise
 * @property {number} [seat]
 * @property {Omit<Piece, "seat">[]} [yourPieces]
 * @property {Omit<Piece, "seat">[]} [enemyPieces]
 * @property {string[]} [yourMines]
 * @property {Record<string, number>} [inventory]
 * @property {string[]} [acted]
 * @property {string[]} [yourPurchases]
 * @property {string[] | null} [enemyPurchases]
 * @property {string[]} [watched]
 */

/** @typedef {{seat: number, id: string, pos: string, hp: number, shield: boolean}} Piece */

/**
 * @typedef {object} Action
 * @property {number} turn
 * @property {number} seat
 * @property {string} action
 * @property {string | null} piece
 * @property {string | null} from
 * @property {string | null} to
 * @property {string | null} hit
 */

export const SIDE = 8;
const FILES = "ABCDEFGH";

/** Where each square is on the screen, whose cells count row by row from the top left. */
export class Facing {
  /** @param {boolean} turned whether seat 1's side is at the bottom */
  constructor(turned) {
    this.turned = turned;
  }

  /** @param {string} square */
  placeOf(square) {
    const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
    return this.turned ? { x: SIDE - 1 - file, y: rank } : { x: file, y: SIDE - 1 - rank };
  }

  /** @param {number} cell */
  squareAt(cell) {
    const index = this.turned ? SIDE * SIDE - 1 - cell : cell;
    return `${FILES[index % SIDE]}${SIDE - Math.floor(index / SIDE)}`;
  }
}

/**
 * @param {View} view
 * @returns {Piece[]}
 */
export function piecesIn({ pieces, seat = 0, yourPieces = [], enemyPieces = [] }) {
  return (
    pieces ?? [
      ...yourPieces.map((piece) => ({ ...piece, seat })),
      ...enemyPieces.map((piece) => ({ ...piece, seat: 1 - seat })),
    ]
  );
}

/**
 * @param {View} view
 * @returns {Map<string, number | null>} each node's square, and the seat that owns it
 */
export function nodesIn({ nodes, seat = 0 }) {
  const seats = { you: seat, enemy: 1 - seat };
  return new Map(
    nodes.map(({ pos, owner }) => [pos, typeof owner === "string" ? seats[owner] : owner]),
  );
}

/**
 * @param {View} view
 * @returns {Map<string, number>} the square of each mine that it shows, and the seat that laid it
 */
export function minesIn({ mines, yourMines = [], seat }) {
  const bySeat = mines ?? [0, 1].map((each) => (each === seat ? yourMines : []));
  return new Map(bySeat.flatMap((squares, owner) => squares.map((square) => [square, owner])));
}

/** @param {View} view */
export const teleporterPairsIn = ({ terrain }) =>
  Object.entries(terrain.teleporters).filter(([one, twin]) => one < twin);

/** @param {{seat: number, id: string}} piece */
export const keyOf = ({ seat, id }) => `${seat}:${id}`;

/** @param {string} id such as "blade-2" */
export const typeOf = (id) => id.split("-")[0];

/** @param {string} item such as "fortify:anchor" */
export const kindOf = (item) => item.split(":")[0];

/**
 * How a preview's pieces differ from a view's. `now` is undefined for one that would be gone.
 * @param {View} view
 * @param {View} foreseen
 */
export function changesBetween(view, foreseen) {
  const after = new Map(piecesIn(foreseen).map((piece) => [keyOf(piece), piece]));
  return piecesIn(view)
    .map((was) => ({ was, now: after.get(keyOf(was)) }))
    .filter(({ was, now }) =>
      now
        ? now.pos !== was.pos || now.hp !== was.hp || now.shield !== was.shield
        : foreseen.lost[was.seat].includes(was.id),
    );
}
