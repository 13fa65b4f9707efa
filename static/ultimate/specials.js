import { watchPointing } from "../game/cursor.js";
import { credits } from "../game/payment.js";
import { html } from "../js/dom.js";
import { filled } from "../js/text.js";
import { emblem, icon } from "./shapes.js";
import { SEAT_NAMES, SPECIALS, TIER_NAMES } from "./words.js";

/** @import { Scene } from "../game/types.js" */
/** @import { View } from "./view.js" */

/**
 * Where a seat stands with a special.
 * @param {View} view
 * @param {number} seat
 * @param {string} special
 */
export function stockOf(view, seat, special) {
  const tier = Object.keys(view.tiers).find((name) => view.tiers[name].includes(special)) ?? "";
  const [free, paid, cooldown] = [
    view.uses[seat][tier],
    view.paidUses[seat][tier],
    view.cooldowns[seat][special] ?? 0,
  ];
  return { tier, cooldown, isPaid: !free && paid > 0, isReady: !cooldown && free + paid > 0 };
}

/** The specials by tier, with every seat's uses left. A spectator's has no buttons. */
export class SpecialsBar {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Map<string, HTMLElement>} */
  #stocks = new Map();

  /**
   * @param {View["tiers"]} tiers
   * @param {{onChoose: (special: string) => void, onPoint: (special: string | null) => void} | null} listener
   */
  constructor(tiers, listener) {
    const groups = Object.entries(tiers).map(([tier, specials]) => {
      const stock = html("span", { class: "stock" });
      this.#stocks.set(tier, stock);
      return html(
        "div",
        { class: `tier ${tier}`, role: "group", "aria-label": TIER_NAMES[tier] },
        html("p", { class: "tier-heading" }, html("b", {}, TIER_NAMES[tier]), stock),
        html(
          "div",
          { class: "tier-buttons" },
          ...specials.flatMap((special) => (listener ? this.#button(special, listener) : [])),
        ),
      );
    });
    this.element = html(
      "section",
      { class: "specials", "aria-label": gettext("Specials") },
      ...groups,
    );
  }

  /**
   * @param {Scene<View>} scene
   * @param {string} chosen
   */
  draw({ turn, moves, live }, chosen) {
    const { board: view, seat } = turn;
    this.element.hidden = !this.#stocks.size || (live && turn.result !== null);
    this.element.classList.toggle("resting", !moves.length);
    for (const [tier, stock] of this.#stocks) stock.replaceChildren(...stockWords(turn, tier));
    for (const [special, button] of this.#buttons) {
      const stock = seat === null ? null : stockOf(view, seat, special);
      const count = stock?.cooldown ?? 0;
      const price = stock?.isPaid && turn.prices?.[stock.tier];
      const wait = filled(ngettext("ready in %(count)s turn", "ready in %(count)s turns", count), {
        count,
      });
      button.ariaPressed = String(special === chosen);
      button.ariaDisabled = String(!moves.length || !stock?.isReady);
      button.ariaLabel = [SPECIALS[special].name, count && wait, price && credits(price)]
        .filter(Boolean)
        .join(", ");
      button.classList.toggle("spent", !stock?.isReady);
      button.classList.toggle("priced", Boolean(price) && !count);
      button.dataset.note = String(count || price || "");
    }
  }

  /**
   * @param {string} special
   * @param {{onChoose: (special: string) => void, onPoint: (special: string | null) => void}} listener
   */
  #button(special, { onChoose, onPoint }) {
    const { name, hint } = SPECIALS[special];
    const attributes = {
      type: "button",
      class: "special",
      "data-special": special,
      "aria-description": hint,
    };
    const button = html("button", attributes, icon(special), html("span", {}, name));
    button.addEventListener("click", () => onChoose(special));
    watchPointing(button, (isOn) => onPoint(isOn ? special : null));
    this.#buttons.set(special, button);
    return button;
  }
}

/**
 * @param {Scene<View>["turn"]} turn
 * @param {string} tier
 */
function stockWords({ board: view, seat, prices }, tier) {
  const others = view.uses.flatMap((uses, other) => {
    if (other === seat) return [];
    const label = filled(gettext("%(name)s has %(count)s free uses left"), {
      name: SEAT_NAMES[other],
      count: uses[tier],
    });
    return html(
      "span",
      { class: "theirs", role: "img", "aria-label": label, title: label },
      emblem(other),
      String(uses[tier]),
    );
  });
  const [free, paid] = seat === null ? [] : [view.uses[seat][tier], view.paidUses[seat][tier]];
  let own = seat === null ? "" : gettext("none left");
  if (free) own = filled(ngettext("%(free)s left", "%(free)s left", free), { free });
  else if (paid && prices)
    own = filled(gettext("%(paid)s more at %(price)s"), { paid, price: credits(prices[tier]) });
  return [html("span", { class: "own" }, own), ...others];
}
