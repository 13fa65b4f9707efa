import { required } from "../js/dom.js";
import { filled } from "../js/text.js";

/** @import { Seating } from "./seating.js" */

/** Stands in for the board while a shared device changes hands. */
export class Cover {
  #element = required("#cover");
  #button = required("button", this.#element);

  /** @param {Seating} seating */
  constructor(seating) {
    this.seating = seating;
  }

  /**
   * @param {number} seat
   * @returns {Promise<unknown>} settles when that seat asks for its board
   */
  show(seat) {
    const name = this.seating.nameOf(seat);
    this.#element.dataset.seat = String(seat);
    required(".emblem", this.#element).replaceChildren(this.seating.game.emblem(seat));
    required("h2", this.#element).textContent = filled(gettext("Pass the device to %(name)s"), { name });
    this.#element.hidden = false;
    this.#button.focus({ preventScroll: true });
    return new Promise((resolve) => (this.#button.onclick = resolve));
  }

  lift() {
    this.#element.hidden = true;
  }
}
