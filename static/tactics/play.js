import { Cursor } from "../game/cursor.js";
import { Foresight } from "../game/foresight.js";
import { allowDragging } from "./drag.js";
import { Field } from "./field.js";
import { Orders } from "./orders.js";
import { Panel } from "./panel.js";
import { Shop } from "./shop.js";
import { keyOf, piecesIn } from "./view.js";
import { ORDERS, outcome, pieceHint } from "./words.js";

/** @import { Host, Move, Scene } from "../game/types.js" */
/** @import { View } from "./view.js" */

/** In the middle of the player's back rank. */
const FIRST_CELL = 59;

/** Turns choosing a piece and pointing at a square into previews and moves. */
export class Play {
  #field = new Field();
  #listening = new AbortController();
  /** @type {Shop | null} */
  #shop = null;
  /** @type {{piece: string} | {action: "mine"} | null} the half of a move that lacks its square */
  #held = null;
  /** @type {Move | undefined} tapped once */
  #armed;
  /** @type {string | null} a square, or the name of an order */
  #pointed = null;
  /** @type {{key: string, square: string} | null} where a dragged piece has just been let go */
  #dropped = null;

  /**
   * @param {Host<View>} host
   * @param {Scene<View>} scene
   */
  constructor(host, scene) {
    const field = this.#field;
    const squareAt = (/** @type {number | null} */ cell) =>
      cell === null ? null : field.facing.squareAt(cell);
    this.host = host;
    this.scene = scene;
    this.foresight = new Foresight(host, () => this.#render());
    this.orders = new Orders({
      onPoint: (action) => this.#point(action),
      onPick: (action, byTouch) => this.#order(action, byTouch),
    });
    this.panel = new Panel(host, scene.turn.board, this.orders.element, () => this.#flip());
    allowDragging(field.element, {
      onLift: (cell) => this.#lift(field.facing.squareAt(cell)),
      onCarry: (cell) => this.#point(squareAt(cell)),
      onDrop: (cell) => this.#drop(squareAt(cell)),
    });
    this.cursor = new Cursor(field.squares.cells, FIRST_CELL);
    this.cursor.listenOn(field.element, {
      onPoint: (cell) => this.#point(squareAt(cell)),
      onPick: (cell, byTouch) => this.#pick(field.facing.squareAt(cell), byTouch),
    });
    document.addEventListener("keydown", (event) => this.#onKey(event), this.#listening);
    host.boardElement.append(field.element);
    host.panelElement.append(this.panel.element);
  }

  /** @param {Scene<View>} scene */
  draw(scene) {
    const { turn } = scene;
    if (turn.nonce !== this.scene.turn.nonce || turn.seat !== this.scene.turn.seat) {
      this.#held = null;
      this.#armed = undefined;
    }
    this.scene = scene;
    const before = new Map(this.#field.pieces.shown);
    const carried = this.#dropped && before.get(this.#dropped.key);
    if (carried && this.#dropped)
      before.set(keyOf(carried), { ...carried, pos: this.#dropped.square });
    this.#dropped = null;
    this.#keepShop();
    this.orders.element.hidden = turn.seat === null || turn.board.phase !== "play" || !!turn.result;
    this.panel.draw(turn.board, turn.result !== null);
    this.#render();
    return this.#field.animate(scene, before);
  }

  destroy() {
    this.#listening.abort();
    this.foresight.stop();
  }

  #keepShop() {
    const { turn, live } = this.scene;
    const isOpen = live && turn.event === "buy_phase";
    if (isOpen && !this.#shop) {
      const listener = { onChange: () => this.#render(), onLeave: () => this.cursor.focus() };
      this.#shop = new Shop(this.host, turn.board, listener);
      this.panel.element.prepend(this.#shop.element);
    } else if (!isOpen && this.#shop) {
      this.#shop.element.remove();
      this.#shop = null;
      if (!live) return;
      // To the top of the page, or on a short screen as near to it as shows the whole board.
      scrollTo(0, 0);
      this.host.boardElement.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey({ key, target, ctrlKey, metaKey, altKey }) {
    const isTyping = target instanceof Element && target.closest("input, select, textarea, dialog");
    if (ctrlKey || metaKey || altKey || isTyping) return;
    if (key === "f") this.#flip();
    else if (key === "Escape") this.#hold(null);
  }

  #flip() {
    this.#field.flipped = !this.#field.flipped;
    this.#point(null);
    this.#render();
  }

  /** @param {string | null} pointed */
  #point(pointed) {
    if (pointed === this.#pointed) return;
    this.#pointed = pointed;
    this.#render();
  }

  /** @param {{piece: string} | {action: "mine"} | null} held */
  #hold(held) {
    this.#held = held;
    this.#armed = undefined;
    this.#render();
  }

  get #heldPiece() {
    return this.#held && "piece" in this.#held ? this.#held.piece : undefined;
  }

  /** @returns {Map<string, Move>} */
  get #targets() {
    const piece = this.#heldPiece;
    const moves = this.scene.moves.filter((move) =>
      piece ? move.piece === piece : this.#held && move.position,
    );
    return new Map(moves.map((move) => [move.to ?? move.position, move]));
  }

  /** @param {string} square */
  #ownPieceOn(square) {
    return this.scene.turn.board.yourPieces?.find(({ pos }) => pos === square)?.id;
  }

  /** @param {string | undefined} piece */
  #mayMove(piece) {
    return piece !== undefined && this.scene.moves.some((move) => move.piece === piece);
  }

  /**
   * @param {string} square
   * @param {boolean} byTouch
   */
  #pick(square, byTouch) {
    if (!this.scene.moves.length) return;
    const [move, piece, held] = [this.#targets.get(square), this.#ownPieceOn(square), this.#held];
    if (this.#shop) return void (piece && this.#shop.fortify(piece));
    if (move) return this.#commit(move, byTouch);
    if (piece && !this.#mayMove(piece)) {
      const hasActed = this.scene.turn.board.acted?.includes(piece);
      this.host.notify(
        hasActed ? gettext("That piece has acted this turn.") : gettext("That piece has no move."),
      );
    } else if (held && !piece) {
      this.foresight.explain({ ...held, ["piece" in held ? "to" : "position"]: square });
    }
    this.#hold(piece && piece !== this.#heldPiece && this.#mayMove(piece) ? { piece } : null);
  }

  /** @param {string} square */
  #lift(square) {
    const id = this.#ownPieceOn(square);
    if (!id || !this.#mayMove(id)) return undefined;
    this.#hold({ piece: id });
    return this.#field.pieces.elements.get(keyOf({ seat: this.scene.turn.seat ?? 0, id }));
  }

  /** @param {string | null} square */
  #drop(square) {
    const move = square && this.#targets.get(square);
    if (move) {
      this.#dropped = { key: keyOf({ seat: this.scene.turn.seat ?? 0, id: move.piece }), square };
      this.#commit(move, false);
    } else if (square && this.#held && !this.#ownPieceOn(square)) this.#pick(square, false);
    this.#point(null);
  }

  /**
   * @param {string} action
   * @param {boolean} byTouch
   */
  #order(action, byTouch) {
    const { moves, turn } = this.scene;
    if (!moves.length) return;
    const move = moves.find((each) => each.action === action);
    // Any square will do to hear why no mine can be laid.
    if (!move) return void this.foresight.explain({ action, position: turn.board.nodes[0].pos });
    if (action !== "mine") {
      this.#held = null;
      return this.#commit(move, byTouch && action === "lockdown");
    }
    this.#hold(this.#held && !this.#heldPiece ? null : { action });
    if (!this.#held) return;
    this.host.boardElement.scrollIntoView({ block: "nearest" });
    if (document.activeElement?.matches(":focus-visible")) this.cursor.focus();
  }

  /**
   * @param {Move} move
   * @param {boolean} needsSecondTap
   */
  #commit(move, needsSecondTap) {
    if (needsSecondTap && move !== this.#armed) {
      this.#armed = move;
      if (this.host.hasNoPreviews) this.host.notify(gettext("Tap again to play."));
      return this.#render();
    }
    // An attack is not drawn ahead of the server: the enemy may have more HP than it shows.
    const isQuiet = (move.to || move.position) && !move.captures && !move.hits;
    const expected = isQuiet ? this.foresight.of(move, this.scene.turn.actionCount) : null;
    this.#held = null;
    this.#armed = undefined;
    this.host.play(move, expected ?? undefined);
  }

  #render() {
    const { turn, moves } = this.scene;
    const view = turn.board;
    const targets = this.#targets;
    const armed = this.#armed && moves.includes(this.#armed) ? this.#armed : undefined;
    const lockdown = moves.find(({ action }) => action === "lockdown" && action === this.#pointed);
    const considered = targets.get(this.#pointed ?? "") ?? lockdown ?? armed;
    const foreseen = this.foresight.of(considered, turn.actionCount);
    const own = view.yourPieces ?? [];
    const chosen = this.#shop ? this.#shop.fortified : moves.length && this.#heldPiece;
    this.#field.draw(view, {
      targets,
      foreseen,
      movable: own.filter(({ id }) => this.#mayMove(id)).map(({ pos }) => pos),
      selected: own.find(({ id }) => id === chosen)?.pos,
      aimed: considered?.to ?? considered?.position,
    });
    this.#shop?.draw(this.scene);
    this.orders.draw(this.scene, this.#held && !this.#heldPiece ? "mine" : armed?.action);
    const told = considered && foreseen && outcome(considered, view, foreseen);
    const again = considered === armed ? ` ${gettext("Tap again to play.")}` : "";
    const isUntold = !told && armed && considered === armed;
    const advice = told ? told + again : isUntold ? again.trim() : this.#advice();
    this.panel.advise(advice, armed !== undefined);
  }

  #advice() {
    const { turn, moves, live } = this.scene;
    const view = turn.board;
    if (turn.result || this.#shop) return "";
    if (view.phase === "buy") {
      return turn.seat !== null && live
        ? gettext("Waiting for your opponent to finish shopping.")
        : gettext("The sides are shopping in secret.");
    }
    if (turn.seat === null) return "";
    const pointed = this.#pointed ?? "";
    const piece = piecesIn(view).find(({ pos }) => pos === pointed)?.id;
    if (moves.length && this.#heldPiece) return pieceHint(this.#heldPiece);
    if (moves.length && this.#held) return gettext("Choose a square for the mine.");
    if (pointed in ORDERS) return ORDERS[pointed].hint;
    if (piece) return pieceHint(piece);
    return moves.length
      ? gettext("Choose a piece, or drag it. Each acts once a turn.")
      : gettext("The enemy phantom can hide in the fog, and enemy mines even in plain sight.");
  }
}
