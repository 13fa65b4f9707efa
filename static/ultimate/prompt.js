import { watchPointing } from "../game/cursor.js";
import { button } from "../game/parts.js";
import { html, setText } from "../js/dom.js";
import { filled } from "../js/text.js";
import { STEPS } from "./geometry.js";
import { emblem, icon } from "./shapes.js";
import { DIRECTION_NAMES, SPECIALS } from "./words.js";

/** @import { Plan } from "./plan.js" */

/** Says what to choose next, and has the buttons for the choices that aren't cells. */
export class Prompt {
  #title = html("b");
  #words = html("span");

  /**
   * @param {number} players
   * @param {(seat: number) => string} nameOf
   * @param {object} listener
   * @param {(direction: string | null) => void} listener.onPoint
   * @param {(direction: string) => void} listener.onDirection
   * @param {(seat: number) => void} listener.onOpponent
   * @param {() => void} listener.onChangeCell
   * @param {() => void} listener.onSentence
   * @param {() => void} listener.onCancel
   */
  constructor(players, nameOf, listener) {
    this.nameOf = nameOf;
    this.directions = Object.keys(STEPS).map((direction) => {
      const attributes = { value: direction, "aria-label": DIRECTION_NAMES[direction] };
      const arrow = button(attributes, () => listener.onDirection(direction), icon(direction));
      watchPointing(arrow, (isOn) => listener.onPoint(isOn ? direction : null));
      return arrow;
    });
    this.opponents = Array.from({ length: players }, (_, seat) =>
      button(
        { "aria-label": nameOf(seat), title: nameOf(seat) },
        () => listener.onOpponent(seat),
        emblem(seat),
        html("span"),
      ),
    );
    this.changeCell = button({}, listener.onChangeCell, gettext("Change cell"));
    this.sentence = button(
      { class: "button small primary" },
      listener.onSentence,
      gettext("Sentence"),
    );
    this.cancel = button(
      { class: "game-tool", "aria-label": gettext("Drop this special") },
      listener.onCancel,
      icon("cancel"),
    );
    this.choices = html(
      "div",
      { class: "choices" },
      ...this.directions,
      ...this.opponents,
      this.changeCell,
      this.sentence,
    );
    const words = html("p", { "aria-live": "polite" }, this.#title, " ", this.#words);
    this.element = html("div", { class: "prompt" }, words, this.choices, this.cancel);
  }

  /**
   * @param {Plan} plan
   * @param {object} moment
   * @param {string | null} moment.pointedAt a special that the player is asking about
   * @param {string | undefined} moment.armed the direction that a second tap would play
   * @param {string} moment.news what the preview shows, or what to do about it
   */
  draw(plan, { pointedAt, armed, news }) {
    const { kind, sentences } = plan.draft;
    const about = kind === "standard" ? pointedAt : kind;
    setText(this.#title, about ? SPECIALS[about].name : "");
    setText(
      this.#words,
      about && about !== kind ? SPECIALS[about].hint : news || this.#instruction(plan),
    );
    this.element.classList.toggle("engaged", kind !== "standard");
    this.element.classList.toggle("sentencing", plan.step === "sentence");
    this.cancel.hidden = kind === "standard";
    this.choices.hidden = plan.step === "cell";
    for (const arrow of this.directions) {
      arrow.hidden = plan.step !== "direction";
      arrow.ariaDisabled = String(!arrow.hidden && !plan.moveToward(arrow.value));
      arrow.classList.toggle("primary", arrow.value === armed);
    }
    const { seats } = plan.choices;
    this.opponents.forEach((chip, seat) => {
      chip.hidden = plan.step !== "sentence" || seats.length < 2 || !seats.includes(seat);
      chip.ariaPressed = String(seat === plan.opponent);
      setText(chip.children[1], String(sentences[seat]?.length ?? 0));
    });
    this.changeCell.hidden = this.sentence.hidden = plan.step !== "sentence";
    this.sentence.disabled = !plan.sentencing;
  }

  /** @param {Plan} plan */
  #instruction({ draft, step, listed, choices, opponent }) {
    if (draft.kind === "standard") {
      return listed.length
        ? gettext("Play a cell, or choose a special.")
        : gettext("Three in a row claims a macro.");
    }
    if (!listed.length) return gettext("It has no target just now.");
    if (step === "direction") return gettext("Choose a direction.");
    if (step === "cell") return SPECIALS[draft.kind].hint;
    const count = choices.most;
    const text = ngettext(
      "Choose the macro where %(name)s must play.",
      "Choose up to %(count)s macros for %(name)s.",
      count,
    );
    return filled(text, { count, name: this.nameOf(opponent) });
  }
}
