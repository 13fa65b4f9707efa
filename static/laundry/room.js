import { html, setIfChanged, setText, withVariables } from "../js/dom.js";
import { filled } from "../js/text.js";
import { emblem } from "./cats.js";
import { spinRule } from "./words.js";

/** @import { Host, Scene } from "../game/types.js" */
/** @import { View } from "./view.js" */

const ANNOUNCEMENT_MS = 3000;

/** What stands around the wall: the sign, each seat's gauge, and Spin Cycle's announcement. */
export class Room {
  #title = html("b");
  #rule = html("span");
  #sign = html("p", { class: "sign" }, this.#title, " ", this.#rule);
  #announcement = html("div", { class: "announcement", hidden: true });
  #hasAnnounced = false;
  #timer = 0;

  /**
   * @param {Host<View>} host
   * @param {HTMLElement} wall
   */
  constructor(host, wall) {
    this.host = host;
    this.gauges = [0, 1].map((seat) => gauge(seat, host.nameOf(seat)));
    const [left, right] = this.gauges;
    this.element = html("div", { class: "board-frame laundry" }, this.#sign, left, wall, right);
    this.element.append(this.#announcement);
  }

  /** @param {Scene<View>} scene */
  draw({ turn, live }) {
    const view = turn.board;
    const { finalPhase, target, spinCycleAt } = view;
    this.element.classList.toggle("spin-cycle", finalPhase);
    this.element.classList.toggle("finished", turn.result !== null);
    const goal = filled(gettext("First to %(target)s"), { target });
    const ahead =
      spinCycleAt === null
        ? gettext("A quick wash, with no Spin Cycle.")
        : filled(gettext("Spin Cycle begins at %(score)s."), { score: spinCycleAt });
    setText(this.#title, finalPhase ? `${gettext("Spin Cycle")} · ${goal}` : goal);
    setText(this.#rule, finalPhase ? spinRule(view) : ahead);
    this.gauges.forEach((element, seat) => {
      const score = Math.min(view.scores[seat], target);
      setIfChanged(element, "aria-valuemax", String(target));
      setIfChanged(element, "aria-valuenow", String(score));
      element.classList.toggle("marked", spinCycleAt !== null);
      withVariables(element, { level: score / target, mark: (spinCycleAt ?? 0) / target });
    });
    if (!live || !view.finalPhaseAnnouncing) this.#announcement.hidden = true;
    else if (!this.#hasAnnounced) this.#announce(view);
  }

  destroy() {
    clearTimeout(this.#timer);
  }

  /** @param {View} view */
  #announce(view) {
    const title = gettext("Spin Cycle!");
    const reached = filled(gettext("A score has reached %(score)s."), { score: view.spinCycleAt });
    const words = `${reached} ${spinRule(view)}`;
    this.#announcement.replaceChildren(html("b", {}, title), " ", html("span", {}, words));
    this.#announcement.hidden = false;
    this.#hasAnnounced = true;
    this.host.announce(`${title} ${words}`);
    this.#timer = setTimeout(() => (this.#announcement.hidden = true), ANNOUNCEMENT_MS);
  }
}

/**
 * @param {number} seat
 * @param {string} name
 */
function gauge(seat, name) {
  const label = filled(gettext("%(name)s: progress to the target"), { name });
  return html(
    "div",
    { class: "gauge", role: "progressbar", "aria-label": label, "data-seat": seat },
    html("span", { class: "tube" }),
    emblem(seat),
  );
}
