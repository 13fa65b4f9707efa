import { DURATION_MS, animate } from "../game/motion.js";
import { html, withVariables } from "../js/dom.js";
import { standIn } from "./pieces.js";
import { burst, drawing, outline } from "./shapes.js";
import { keyOf } from "./view.js";

/** @import { GameEvent, Sound } from "../game/types.js" */
/** @import { Pieces } from "./pieces.js" */
/** @import { Facing, Piece } from "./view.js" */

const IMPACT = { delay: DURATION_MS, duration: 380, fill: /** @type {const} */ ("both") };

/**
 * @param {GameEvent[]} events
 * @returns {Sound}
 */
export function soundOf(events) {
  const has = (/** @type {string} */ wanted) => events.some(({ type }) => type === wanted);
  if (has("explosion")) return "explosion";
  if (has("hit")) return "capture";
  return has("claim") ? "claim" : "move";
}

/** One action's animation, played over pieces that already stand where it left them. */
export class Effects {
  /**
   * @param {HTMLElement} layer
   * @param {Pieces} pieces
   * @param {Map<string, Piece>} before the pieces as they were drawn until now
   * @param {Facing} facing
   */
  constructor(layer, pieces, before, facing) {
    this.layer = layer;
    this.pieces = pieces;
    this.before = before;
    this.facing = facing;
  }

  /** @param {GameEvent[]} events */
  play(events) {
    /** @type {Map<string, HTMLElement>} */
    const actors = new Map(this.pieces.elements);
    const endings = events.flatMap((event) =>
      event.type === "death" ? this.#die(event, actors) : [],
    );
    return Promise.all([...endings, ...events.map((event) => this.#show(event, actors))]);
  }

  /** Slides whatever has moved, when there are no events to say how. */
  slide() {
    for (const [key, { pos }] of this.pieces.shown) {
      const [from, element] = [this.before.get(key)?.pos, this.pieces.elements.get(key)];
      if (element && from && from !== pos) this.#travel(element, [from, pos]);
    }
  }

  /**
   * @param {GameEvent} event
   * @param {Map<string, HTMLElement>} actors
   */
  #show(event, actors) {
    const { type, seat, square } = event;
    const actor = actors.get(keyOf({ seat, id: event.piece }));
    const ring = () => drawing("ripple", outline(seat, 24, {}));
    if (type === "move") return this.#move(event, actor);
    if (type === "explosion") return this.#flare(burst(), square, seat, 2.8);
    if (type === "lockdown") return this.#flare(ring(), square, seat, 3.6);
    if (["claim", "shield", "mine"].includes(type)) return this.#flare(ring(), square, seat, 1.9);
    if (type === "teleport") return this.#flare(ring(), event.to, seat, 1.9);
    if (type !== "hit") return undefined;
    const shake = { rotate: ["0deg", "-14deg", "11deg", "-6deg", "0deg"] };
    if (actor) animate(actor, shake, { ...IMPACT, fill: "none" });
    return this.#flare(burst(), square, seat, 1.4);
  }

  /**
   * @param {GameEvent} event
   * @param {HTMLElement | undefined} actor
   */
  #move({ seat, piece: id, from, reached, to }, actor) {
    const was = this.before.get(keyOf({ seat, id }));
    if (!actor) return was && this.#briefly(standIn(was, this.facing), { opacity: [1, 0] });
    if (!from) return animate(actor, { opacity: [0, 1] }, { duration: 2 * DURATION_MS });
    // The player's own move may have been drawn already, while it was on its way.
    if (!to || (was?.pos === to && from !== to)) return undefined;
    const stops = [was?.pos ?? from, ...(reached && reached !== to ? [reached] : []), to];
    return this.#travel(actor, stops);
  }

  /**
   * @param {HTMLElement} element
   * @param {string[]} squares
   */
  #travel(element, squares) {
    const frames = squares.map((square) => {
      const { x, y } = this.facing.placeOf(square);
      return { translate: `${x * 100}% ${y * 100}%`, zIndex: 2, easing: "ease-out" };
    });
    return animate(element, frames, {
      duration: DURATION_MS * (squares.length - 1),
      easing: "linear",
    });
  }

  /**
   * @param {GameEvent} event
   * @param {Map<string, HTMLElement>} actors
   */
  #die({ seat, piece: id, square }, actors) {
    const body = standIn({ seat, id, pos: square, hp: 0, shield: false }, this.facing);
    actors.set(keyOf({ seat, id }), body);
    return this.#briefly(body, { opacity: [1, 0], scale: [1, 0.4] });
  }

  /**
   * @param {SVGElement} shape
   * @param {string} square
   * @param {number} seat
   * @param {number} size in squares
   */
  #flare(shape, square, seat, size) {
    const element = html("div", { class: "piece", "data-seat": seat }, shape);
    withVariables(element, this.facing.placeOf(square));
    return this.#briefly(element, { opacity: [0, 1, 0.8, 0], scale: [0.3, size] });
  }

  /**
   * @param {HTMLElement} element
   * @param {PropertyIndexedKeyframes} keyframes
   */
  async #briefly(element, keyframes) {
    this.layer.append(element);
    await animate(element, keyframes, IMPACT);
    element.remove();
  }
}
