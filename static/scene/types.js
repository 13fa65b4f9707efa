/**
 * What the 3D stage and a game's `static/<game>/scene.js` know of each other.
 *
 * That file exports `createModel(view, colours)`. A model keeps no objects of its own: for every
 * frame, `paint` says where each shape stands, and the stage draws all of one shape in one call.
 * x runs to the right, y up, and z toward the camera's first place.
 */

/** @import { GameEvent } from "../game/types.js" */
/** @import { Painter } from "./painter.js" */
/** @import { BufferGeometry, Color } from "./three.js" */

/** @typedef {[x: number, y: number, z: number]} Point */
/** @typedef {{main: Color, accent: Color}} Livery a seat's colours */

/**
 * @template [View=any]
 * @typedef {(view: View, liveries: Livery[]) => Model<View>} CreateModel
 */

/**
 * @template [View=any]
 * @typedef {object} Model
 * @property {[Point, Point]} bounds the lowest and highest corners of what the camera must fit
 * @property {{tilt: number, turn: number, mostTurn?: number}} camera in radians: down from
 *   overhead, round to the right, and how far round it may be taken
 * @property {Record<string, () => BufferGeometry>} shapes its own, beside those of `shapes.js`
 * @property {{text: string, x: number, z: number}[]} labels written on the ground
 * @property {(painter: Painter, moment: Moment<View>) => void} paint
 * @property {(events: GameEvent[]) => number} duration of an action's animation, in milliseconds
 * @property {(view: View, events: GameEvent[]) => string} caption a few words, or none
 */

/**
 * @template [View=any]
 * @typedef {object} Moment
 * @property {View} view
 * @property {View} before the view itself, unless an action is being animated
 * @property {GameEvent[]} events of the action that is being animated
 * @property {GameEvent[]} lastEvents of the action that led to the view, also once it is at rest
 * @property {number} t how far the action has got, from 0 to 1
 */

/**
 * @typedef {object} Pose
 * @property {number | Point} [size]
 * @property {number} [turn] about y
 * @property {number} [tilt] about x
 * @property {number} [roll] about z
 */

export {};
