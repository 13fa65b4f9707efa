import { onPress, watchPointing } from "../game/cursor.js";
import { html, setText } from "../js/dom.js";
import { filled } from "../js/text.js";
import { icon } from "./shapes.js";
import { ORDERS } from "./words.js";

/** @import { Scene } from "../game/types.js" */
/** @import { View } from "./view.js" */

/** The buttons for the actions that move no piece. */
export class Orders {
  /**
   * @param {object} listener
   * @param {(action: string | null) => void} listener.onPoint
   * @param {(action: string, byTouch: boolean) => void} listener.onPick
   */
  constructor({ onPoint, onPick }) {
    this.buttons = Object.entries(ORDERS).map(([action, { name }]) => {
      const note = html("small");
      const attributes = { type: "button", class: "button", "data-order": action };
      const element = html("button", attributes, icon(action), html("span", {}, name), " ", note);
      onPress(element, (_event, byTouch) => onPick(action, byTouch));
      watchPointing(element, (isOn) => onPoint(isOn ? action : null));
      return { action, element, note };
    });
    this.element = html(
      "div",
      { class: "orders", role: "group", "aria-label": gettext("Other actions") },
      ...this.buttons.map(({ element }) => element),
    );
  }

  /**
   * @param {Scene<View>} scene
   * @param {string | undefined} engaged the action that waits for a square, or for a second tap
   */
  draw({ turn, moves }, engaged) {
    for (const { action, element, note } of this.buttons) {
      element.ariaDisabled = String(!moves.some((move) => move.action === action));
      element.classList.toggle("primary", action === engaged);
      if (action === "mine") element.ariaPressed = String(action === engaged);
      setText(note, noteOn(action, turn.board));
    }
  }
}

/**
 * @param {string} action
 * @param {View} view
 */
function noteOn(action, { inventory = {}, lockdownReady, turn, seat = 0 }) {
  if (action in inventory) return `×${inventory[action]}`;
  const ready = lockdownReady[seat];
  const isResting = action === "lockdown" && ready !== null && ready > turn;
  return isResting ? filled(gettext("turn %(turn)s"), { turn: ready }) : "";
}
