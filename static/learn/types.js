/** What the server says of a lesson: see `portal/learning/chapters.py`. */

/** @import { Move, Turn } from "../game/types.js" */

/**
 * @typedef {object} Stage a task, and the position in which it is set
 * @property {string} goal
 * @property {string} hint
 * @property {Move} answer
 * @property {Turn} turn the engine's part of one: it has no game, players or clock
 */

/**
 * @typedef {object} Verdict
 * @property {boolean} right
 * @property {string} words
 * @property {Turn[]} turns after the move, and after each action of the reply
 * @property {Stage | null} next
 */

/**
 * @typedef {object} LessonPage what the server embeds in the page
 * @property {string} game
 * @property {string} slug
 * @property {boolean} resumes whether the address leaves the chapter to the reader's progress
 * @property {string} boardUrl
 * @property {Stage} stage
 */

export {};
