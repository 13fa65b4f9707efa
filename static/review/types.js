/** @import { Move } from "../game/types.js" */

/**
 * @typedef {object} Finding
 * @property {number} number
 * @property {number} seat
 * @property {Move | null} move
 * @property {Move | null} best
 * @property {number} loss
 * @property {"inaccuracy" | "mistake" | "blunder" | null} label
 * @property {string | null} note
 * @property {string | null} badLuck
 */

/**
 * @typedef {object} Report
 * @property {"unasked" | "queued" | "working" | "ready" | "failed"} status
 * @property {number} done
 * @property {number} of
 * @property {(number | null)[]} accuracy
 * @property {Finding[]} actions
 */

/**
 * A move, for drawing over the flat board.
 * @typedef {object} Sketch
 * @property {string} words
 * @property {string} [on] a selector for the cell to frame
 * @property {string} [from] one for the cell that an arrow to it starts on
 * @property {string} [toward] "up", "down", "left" or "right": from that cell, or across the board
 */

/**
 * The exports of `static/<game>/advice.js`.
 * @typedef {object} Advice
 * @property {(move: Move, view: any) => Sketch} sketch given the mover's view before the move
 * @property {Record<string, string>} [BAD_LUCK] a sentence for each of the game's `badLuck`
 */

export {};
