import { button } from "../game/parts.js";
import { html, setText } from "../js/dom.js";
import { filled } from "../js/text.js";
import { icon } from "./shapes.js";
import { kindOf, typeOf } from "./view.js";
import { ITEMS, goldInWords, itemName, pieceName } from "./words.js";

/** @import { Host, Move, Scene } from "../game/types.js" */
/** @import { View } from "./view.js" */

/** The buy phase. A basket may be had if the server lists it among the valid moves. */
export class Shop {
  /** @type {string[]} */
  basket = [];
  /** @type {Move[]} */
  #offers = [];
  /** @type {(() => void)[]} */
  #updates = [];
  #purse = html("b", { class: "purse", role: "status" });

  /**
   * @param {Host<View>} host
   * @param {View} view
   * @param {{onChange: () => void, onLeave: () => void}} listener
   */
  constructor(host, view, listener) {
    this.host = host;
    this.view = view;
    this.listener = listener;
    const kept = host.draft.load();
    if (Array.isArray(kept)) this.basket = kept.filter((item) => item in view.prices);
    this.checkout = button({ class: "button primary" }, () => this.#buy());
    const rows = Object.keys(ITEMS).map((kind) => this.#row(kind));
    this.element = html(
      "section",
      { class: "shop", "aria-labelledby": "shop-title" },
      html("header", {}, html("h2", { id: "shop-title" }, gettext("Secret shop")), this.#purse),
      html("ul", {}, ...rows),
      this.checkout,
    );
  }

  /** @param {Scene<View>} scene */
  draw({ turn, moves }) {
    const { gold, prices, seat = 0 } = turn.board;
    this.#offers = moves;
    const cost = this.basket.reduce((sum, item) => sum + prices[item], 0);
    const values = { left: gold[seat] - cost, gold: gold[seat], cost };
    setText(this.#purse, filled(gettext("%(left)s of %(gold)s gold left"), values));
    setText(
      this.checkout,
      cost ? filled(gettext("Buy for %(cost)s gold"), values) : gettext("Buy nothing, and start"),
    );
    this.checkout.ariaDisabled = String(!this.#offerOf(this.basket));
    for (const update of this.#updates) update();
  }

  /** @param {string} id a piece to fortify in place of any other, or to leave as it is after all */
  fortify(id) {
    this.#change(this.#toggled(`fortify:${id}`));
  }

  get fortified() {
    return this.basket.find((item) => kindOf(item) === "fortify")?.split(":")[1];
  }

  /** @param {string} item */
  #toggled(item) {
    const others = this.basket.filter((each) => kindOf(each) !== kindOf(item));
    return this.basket.includes(item) ? others : [...others, item];
  }

  /** @param {string[]} basket */
  #offerOf(basket) {
    const wanted = basket.toSorted().join();
    return this.#offers.find(({ buy }) => buy?.join() === wanted);
  }

  /** @param {string[]} basket */
  async #change(basket) {
    if (!this.#offers.length) return;
    if (!this.#offerOf(basket)) {
      const { refusal } = await this.host.preview({ buy: basket });
      return this.host.notify(refusal ?? "");
    }
    this.basket = basket;
    this.host.draft.save(basket);
    this.listener.onChange();
  }

  #buy() {
    const offer = this.#offerOf(this.basket);
    if (!offer) return;
    if (this.checkout.matches(":focus-visible")) this.listener.onLeave();
    this.host.play(offer);
  }

  /** @param {string} kind */
  #row(kind) {
    const { prices, limits } = this.view;
    const { name, hint } = ITEMS[kind];
    const price = kind in prices ? html("span", { class: "price" }, goldInWords(prices[kind])) : "";
    const words = html("p", {}, html("b", {}, name), " ", price, " ", html("small", {}, hint));
    const control = kind in prices ? this.#stepper(kind, limits[kind]) : this.#choices(kind);
    const row = html("li", { "data-item": kind }, icon(kind), words, control);
    this.#updates.push(() => row.classList.toggle("taken", this.basket.map(kindOf).includes(kind)));
    return row;
  }

  /**
   * @param {string} item
   * @param {number} limit
   */
  #stepper(item, limit) {
    const values = { item: itemName(item) };
    const count = () => this.basket.filter((each) => each === item).length;
    const withOneMore = () => [...this.basket, item];
    const fewer = button(
      { "aria-label": filled(gettext("Remove: %(item)s"), values) },
      () => count() && this.#change(this.basket.toSpliced(this.basket.indexOf(item), 1)),
      "−",
    );
    const more = button(
      { "aria-label": filled(gettext("Add: %(item)s"), values) },
      () => this.#change(withOneMore()),
      "+",
    );
    const tally = html("span");
    this.#updates.push(() => {
      setText(tally, `${count()}/${limit}`);
      fewer.ariaDisabled = String(!count());
      more.ariaDisabled = String(!this.#offerOf(withOneMore()));
    });
    return html("div", { class: "stepper" }, fewer, tally, more);
  }

  /** @param {string} kind one that has a price for each piece */
  #choices(kind) {
    const items = Object.entries(this.view.prices).filter(([item]) => kindOf(item) === kind);
    const chips = items.map(([item, price]) => {
      const id = item.split(":")[1];
      const chip = button(
        { "aria-label": `${itemName(item)}, ${goldInWords(price)}` },
        () => this.#change(this.#toggled(item)),
        html("small", {}, pieceName(id)),
        " ",
        html("span", {}, icon(typeOf(id)), html("span", { class: "price" }, String(price))),
      );
      this.#updates.push(() => {
        chip.ariaPressed = String(this.basket.includes(item));
        chip.ariaDisabled = String(!this.#offerOf(this.#toggled(item)));
      });
      return chip;
    });
    return html("div", { class: "picks", role: "group", "aria-label": ITEMS[kind].name }, ...chips);
  }
}
