import { button } from "../game/parts.js";
import { html, svg } from "../js/dom.js";
import { conditionLine, conditionsIn } from "./conditions.js";
import { blink, playEvents } from "./effects.js";
import { Grid, coordinates } from "./grid.js";
import { cellsIn, marksIn } from "./marks.js";
import { Scenery } from "./scenery.js";
import { icon } from "./shapes.js";
import { Viewport, ZOOM_STEP } from "./viewport.js";

/** @import { GameEvent, Host, Scene } from "../game/types.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { View } from "./view.js" */

/** The board as anyone sees it, with its zoom and the words for what is in force on it. */
export class Surface {
  conditions = html("ul", { class: "in-force", "aria-label": gettext("In force") });
  zoomBar = html("div", {
    class: "zoom-bar",
    role: "group",
    "aria-label": gettext("Zoom"),
    hidden: true,
  });
  /** @type {Map<number, number>} the cells of the latest actions, with their seats */
  marks = new Map();

  /**
   * @param {Host<View>} host
   * @param {Geometry} geometry
   * @param {{onPoint: (cell: number | null) => void, onPick: (cell: number) => void}} listener
   */
  constructor(host, geometry, listener) {
    this.host = host;
    this.geometry = geometry;
    this.grid = new Grid(geometry);
    this.scenery = new Scenery(geometry);
    const box = { viewBox: `0 0 ${geometry.extent} ${geometry.extent}`, role: "presentation" };
    const drawing = svg("svg", box, coordinates(geometry), this.grid.element, this.scenery.element);
    const sheet = html("div", { class: "sheet" }, drawing);
    this.element = html("div", { class: "board-frame ultimate" }, sheet);
    this.element.classList.toggle("large", geometry.isLarge);
    this.viewport = geometry.isLarge ? new Viewport(this.element, sheet, geometry) : null;
    this.grid.listenOn(this.element, {
      ...listener,
      onFocus: (cell) => this.viewport?.reveal([cell]),
    });
    if (this.viewport) this.#fillZoomBar(this.viewport);
  }

  /** @param {Scene<View>} scene */
  draw(scene) {
    const { turn, events, recent = [] } = scene;
    const view = turn.board;
    this.marks = marksIn(scene);
    this.scenery.drawMarks(this.marks, recent.flatMap((action) => action.slice(0, 1)));
    // The page shows a nuke as a warning.
    const lines = conditionsIn(view)
      .filter(({ kind }) => kind !== "nuke")
      .map((condition) => conditionLine(condition, this.geometry, this.host.nameOf));
    this.conditions.replaceChildren(...lines);
    this.conditions.hidden = !lines.length;
    const fresh = this.scenery.draw(view);
    return events.length ? playEvents(this.scenery, events, fresh) : undefined;
  }

  /** @param {GameEvent[]} events one action's */
  pointOut(events) {
    const cells = [...new Set(events.flatMap(cellsIn))];
    this.viewport?.frameCells(cells);
    for (const cell of cells) blink(this.scenery, cell, events[0].seat);
    this.host.boardElement.scrollIntoView({ block: "nearest" });
  }

  /** @param {Viewport} viewport */
  #fillZoomBar(viewport) {
    const tool = { class: "game-tool" };
    this.zoomBar.hidden = false;
    this.zoomBar.append(
      button(
        { ...tool, "aria-label": gettext("Zoom out") },
        () => viewport.zoom(1 / ZOOM_STEP),
        icon("minus"),
      ),
      button(
        { ...tool, "aria-label": gettext("Zoom in") },
        () => viewport.zoom(ZOOM_STEP),
        icon("plus"),
      ),
      button(tool, () => viewport.zoom(0), gettext("Whole board")),
    );
  }
}
