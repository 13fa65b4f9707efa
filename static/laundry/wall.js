import { animate, isStill, pause } from "../game/motion.js";
import { gridOf } from "../game/parts.js";
import { html, refill, setIfChanged, withVariables } from "../js/dom.js";
import { cat, emblem } from "./cats.js";
import { SIDE, bringsNewLoad, catsAfterWave, cellName, placeOf } from "./view.js";
import { FIGURE_NAMES, machineLabel } from "./words.js";

/** @import { GameEvent } from "../game/types.js" */
/** @import { Figure, View } from "./view.js" */

const WAVE_STEP_MS = 90;
const SPLASH_MS = 360;
const FIGURE_MS = 700;
const SUDS_MS = 560;
const LOAD_STEP_MS = 140;

/** The sixteen machines, with the marks of the last move or of one that is being considered. */
export class Wall {
  machines = Array.from({ length: SIDE * SIDE }, (_, cell) => machine(cell));
  #labels = html("div", { class: "labels", "aria-hidden": "true" });
  element = html(
    "div",
    { class: "wall" },
    gridOf(
      this.machines.map(({ element }) => element),
      "machines",
    ),
    this.#labels,
  );
  /** @type {object | null} new for each animation, so that an earlier one stops */
  #washing = null;
  /** @type {View["cells"]} */
  #cats = [];

  /**
   * @param {View} view
   * @param {View | null} foreseen
   * @param {number[]} playable
   * @param {number | null} viewer
   */
  draw(view, foreseen, playable, viewer) {
    const { lastMove, lastFigures } = foreseen ?? view;
    const coming = foreseen ? catsAfterWave(view.cells, lastMove) : view.cells;
    this.element.classList.toggle("foreseeing", foreseen !== null);
    this.machines.forEach(({ element, becomes }, cell) => {
      const isPlayed = lastMove?.cell === cell;
      const isTouched = lastMove?.touched.includes(cell) ?? false;
      const next = coming[cell] === view.cells[cell] ? null : coming[cell];
      element.classList.toggle("playable", playable.includes(cell));
      element.classList.toggle("barred", view.barred === cell);
      element.classList.toggle("played", isPlayed);
      element.classList.toggle("touched", isTouched);
      element.classList.toggle(
        "in-figure",
        lastFigures.some(({ cells }) => cells.includes(cell)),
      );
      setIfChanged(element, "data-seat", String(next ?? lastMove?.seat ?? 0));
      setIfChanged(element, "aria-label", machineLabel(view, cell, viewer));
      refill(becomes, next, () => (next === null ? [] : [emblem(next)]));
    });
    refill(this.#labels, lastFigures, () => labels(lastFigures));
    this.#cats = view.cells;
    if (!this.#washing) this.#seatAll(view.cells);
  }

  /** @param {number | null} chosen tapped once, with no preview to show that */
  markChosen(chosen) {
    this.machines.forEach(({ element }, cell) =>
      element.classList.toggle("chosen", cell === chosen),
    );
  }

  /** Drops an animation that the position has left behind. */
  stop() {
    this.#washing = null;
  }

  /**
   * The wave runs out from the cell played; its figures are held up to be seen, and then recycled.
   * A new load spins every drum, and fills the wall from the top.
   * Call it before `draw`, which then leaves the cats to it.
   * @param {View} view
   * @param {GameEvent[]} events
   */
  async wash(view, events) {
    const move = events.find(({ type }) => type === "move");
    const isNewLoad = bringsNewLoad(events);
    if (!(move || isNewLoad) || isStill()) return this.stop();
    const washing = (this.#washing = {});
    const dyed = catsAfterWave(this.#cats, view.lastMove);
    /** @type {(cell: number, seat: number | null, delay: number) => Promise<unknown>} */
    const dye = async (cell, seat, delay) => {
      await pause(delay);
      if (this.#washing !== washing) return;
      this.#seat(cell, seat);
      const bounce = { scale: [0.55, 1.12, 1] };
      return animate(this.machines[cell].drum, bounce, { duration: SPLASH_MS });
    };
    const wave = move ? [move.cell, ...move.touched] : [];
    const rowsAway = (/** @type {number} */ cell) =>
      Math.abs(placeOf(cell).row - placeOf(wave[0]).row);
    await Promise.all(wave.map((cell) => dye(cell, dyed[cell], rowsAway(cell) * WAVE_STEP_MS)));
    const inFigures = view.lastFigures.flatMap(({ cells }) => cells);
    if (inFigures.length) await pause(FIGURE_MS);
    if (this.#washing !== washing) return;
    await Promise.all(
      (isNewLoad ? [...view.cells.keys()] : inFigures).map(async (cell) => {
        const { door, suds } = this.machines[cell];
        if (isNewLoad) {
          await pause(placeOf(cell).row * LOAD_STEP_MS);
          animate(door, { rotate: ["0turn", "1turn"] }, { duration: SUDS_MS });
        }
        const foam = { opacity: [0, 1, 1, 0], scale: [0.6, 1, 1.1, 1.3] };
        animate(suds, foam, { duration: SUDS_MS });
        return dye(cell, view.cells[cell], SUDS_MS / 3);
      }),
    );
    if (this.#washing !== washing) return;
    this.stop();
    this.#seatAll(this.#cats);
  }

  /** @param {View["cells"]} cats */
  #seatAll(cats) {
    cats.forEach((seat, cell) => this.#seat(cell, seat));
  }

  /**
   * @param {number} cell
   * @param {number | null} seat
   */
  #seat(cell, seat) {
    const { door, tumbler } = this.machines[cell];
    setIfChanged(door, "data-seat", String(seat));
    refill(tumbler, seat, () => (seat === null ? [] : [cat(seat)]));
  }
}

/** @param {number} cell */
function machine(cell) {
  const part = (/** @type {string} */ name, /** @type {Node[]} */ ...children) =>
    html("span", { class: name }, ...children);
  const [tumbler, suds, becomes] = [part("tumbler"), part("suds"), part("becomes")];
  const drum = part("drum", tumbler);
  const door = part("door", drum, part("water"), suds, part("glass"));
  const number = html("span", { class: "number" }, cellName(cell));
  const fascia = part("fascia", number, part("lamp"), part("lamp"), part("dial"));
  const parts = [fascia, door, becomes, part("padlock")];
  const body = html("span", { class: "body", "aria-hidden": "true" }, ...parts);
  const element = html("div", { class: "machine", role: "gridcell", "data-cell": cell }, body);
  // No two neighbours are at the same point of their turn.
  withVariables(element, { phase: ((cell * 7) % 16) / 16 });
  return { element, door, drum, tumbler, suds, becomes };
}

/**
 * Each prints its own figure's points, which may be those of the rules before Spin Cycle.
 * @param {Figure[]} figures
 */
function labels(figures) {
  const middles = figures.map(({ cells }) => {
    const middle = (/** @type {"row" | "column"} */ line) =>
      cells.reduce((sum, cell) => sum + placeOf(cell)[line], 0) / cells.length;
    return { x: middle("column"), y: middle("row") };
  });
  return figures.map(({ name, points }, index) => {
    const { x, y } = middles[index];
    const isShared = middles.slice(0, index).some((other) => other.x === x && other.y === y);
    // A label goes on a seam between two rows, where it hides no cat.
    const seam = Number.isInteger(y) ? y + (isShared ? -0.5 : 0.5) : y;
    const words = [FIGURE_NAMES[name], " ", html("b", {}, `+${points}`)];
    return withVariables(html("span", { class: "figure-label" }, ...words), { x, y: seam });
  });
}
