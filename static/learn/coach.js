import { announce } from "../game/notices.js";
import { all, html, required } from "../js/dom.js";
import { say } from "./exercise.js";

/** @import { Stage } from "./types.js" */

/** @typedef {"asking" | "watching" | "wrong" | "done"} State */

/** The words beside the board: the goal, hints, and what came of a move. */
export class Coach {
  #page = required("#game");
  #words = required("#words");
  #hint = required("#hint");
  #retry = required("#retry");
  #onward = required("#onward");
  /** @type {Stage | null} */
  #stage = null;
  /** @type {string[]} selectors of what is pressed to make the answer */
  #controls = [];
  #hasHinted = false;

  constructor() {
    this.#hint.addEventListener("click", () => this.#help());
  }

  /**
   * @param {Stage} stage
   * @param {number} number
   * @param {string[]} controls
   * @param {string} praise
   */
  ask(stage, number, controls, praise) {
    const isFirstSight = this.#stage === null;
    if (stage !== this.#stage) this.#hasHinted = false;
    [this.#stage, this.#controls] = [stage, controls];
    required("#goal").textContent = stage.goal;
    document.querySelector("#task-number")?.replaceChildren(String(number));
    this.#enter("asking");
    if (this.#hasHinted) say(stage.hint, "hint");
    else say(praise, "right");
    if (!isFirstSight) announce(stage.goal);
  }

  watch() {
    this.#enter("watching");
    say("", "");
  }

  /** @param {string} words */
  correct(words) {
    this.#enter("wrong");
    say(words, "wrong");
    this.#retry.focus({ preventScroll: true });
  }

  /** @param {string} words */
  congratulate(words) {
    this.#enter("done");
    say(words, "right");
    required(".primary", this.#onward).focus({ preventScroll: true });
  }

  /** The first press gives a nudge, and the second the move. */
  #help() {
    const hint = this.#stage?.hint ?? "";
    if (this.#hasHinted && this.#controls.length) {
      const controls = this.#controls.map((selector) => required(selector, this.#page));
      for (const control of controls) control.toggleAttribute("data-hinted", true);
      const steps = controls.map(nameOf).join(" → ");
      this.#words.replaceChildren(hint, " ", html("b", {}, steps));
      announce(steps);
      controls[0].scrollIntoView({ block: "nearest" });
    } else say(hint, "hint");
    this.#hasHinted = true;
    this.#labelHint();
  }

  #labelHint() {
    const canShow = this.#hasHinted && this.#controls.length;
    required("span", this.#hint).textContent = canShow ? gettext("Show me") : gettext("Hint");
  }

  /** @param {State} state */
  #enter(state) {
    this.#page.dataset.state = state;
    this.#hint.hidden = state !== "asking";
    this.#retry.hidden = state !== "wrong";
    this.#onward.hidden = state !== "done";
    this.#labelHint();
    for (const lit of all("[data-hinted]")) lit.removeAttribute("data-hinted");
  }
}

/** @param {Element} control a cell's label goes on, after a comma, to say what is on it */
function nameOf(control) {
  return (control.getAttribute("aria-label") ?? control.textContent).split(",")[0].trim();
}
