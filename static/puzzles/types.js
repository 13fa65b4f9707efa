/** What the server says of a puzzle: see `puzzles/shapes.py`. */

/** @import { Turn } from "../game/types.js" */

/**
 * @typedef {object} State
 * @property {string} puzzleId
 * @property {string | null} day
 * @property {boolean} isToday
 * @property {number} turns
 * @property {number} turnsLeft
 * @property {string} briefing
 * @property {number} rating
 * @property {"open" | "missed" | "solved" | "solved_after_miss" | "shown"} status
 * @property {number} nonce
 * @property {number | null} ratingChange
 * @property {string[]} played
 * @property {Turn} turn the engine's part of one: it has no game, players or clock
 * @property {{rating: number, provisional: boolean, streak: number, solvedToday: boolean}} solver
 */

/** @typedef {{right?: boolean, turns: Turn[], puzzle: State}} Reply to a move, or with the solution */

/** @typedef {{boardUrl: string, isStranger: boolean, puzzle: State}} PuzzlePage */

export {};
