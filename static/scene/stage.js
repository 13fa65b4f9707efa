import { isStill } from "../game/motion.js";
import { html } from "../js/dom.js";
import { tone } from "./effects.js";
import { Orbit } from "./orbit.js";
import { Painter } from "./painter.js";
import { labelSheet, litScene } from "./setting.js";
import * as THREE from "./three.js";

/** @import { Scene } from "../game/types.js" */
/** @import { CreateModel, Moment } from "./types.js" */

const MOST_PIXEL_RATIO = 2;

/** Draws a game's model with three.js. It renders only when something has changed. */
export class Stage {
  #caption = html("p", { class: "scene-caption", "aria-hidden": "true", hidden: true });
  /** @type {{moment: Moment, actionCount: number} | null} */
  #showing = null;
  /** @type {{startedAt: number, duration: number, finish: () => void} | null} */
  #animation = null;
  #isPainted = false;
  #frame = 0;

  /**
   * @param {HTMLElement} element to be filled
   * @param {WebGL2RenderingContext} context
   * @param {CreateModel} createModel
   * @param {{view: unknown, colours: string[][]}} game
   */
  constructor(element, context, createModel, { view, colours }) {
    const liveries = colours.map(([main, accent]) => ({ main: tone(main), accent: tone(accent) }));
    this.element = element;
    this.canvas = /** @type {HTMLCanvasElement} */ (context.canvas);
    this.model = createModel(view, liveries);
    this.renderer = new THREE.WebGLRenderer({ canvas: this.canvas, context });
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.painter = new Painter(this.model.shapes);
    this.orbit = new Orbit(this.canvas, this.model, () => this.#renderSoon());
    this.scene = litScene(this.orbit.centre, this.orbit.radius).add(this.painter.group);
    this.labels = this.model.labels.length ? labelSheet(this.model) : null;
    if (this.labels) this.scene.add(this.labels);
    element.prepend(this.canvas, this.#caption);
    this.resizing = new ResizeObserver(() => this.#resize());
    this.resizing.observe(element);
  }

  /**
   * @param {Scene} scene
   * @returns {Promise<void> | undefined} the end of the animation, if there is one
   */
  draw({ turn, events, before, speed }) {
    const view = turn.board;
    if (view === this.#showing?.moment.view) return undefined;
    this.#endAnimation();
    const caption = this.model.caption(view, turn.events);
    Object.assign(this.#caption, { textContent: caption, hidden: !caption });
    const moves = events.length > 0 && before !== null && !isStill();
    const rested = atRest({ view, lastEvents: turn.events });
    const moment = moves ? { ...rested, before, events, t: 0 } : rested;
    this.#showing = { moment, actionCount: turn.actionCount };
    this.#isPainted = false;
    this.#renderSoon();
    if (!moves) return undefined;
    const duration = this.model.duration(events) / Math.max(1, speed);
    return new Promise((finish) => {
      this.#animation = { startedAt: performance.now(), duration, finish };
    });
  }

  dispose() {
    this.#endAnimation();
    cancelAnimationFrame(this.#frame);
    const { labels, orbit, painter, renderer } = this;
    this.resizing.disconnect();
    const held = [labels?.geometry, labels?.material.map, labels?.material, orbit.controls];
    for (const thing of [...held, painter, renderer]) thing?.dispose();
    this.canvas.remove();
    this.#caption.remove();
  }

  #endAnimation() {
    this.#animation?.finish();
    this.#animation = null;
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height) return;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
    this.renderer.setSize(width, height, false);
    this.orbit.fit(width, height, parseFloat(getComputedStyle(this.element).paddingTop));
    this.#renderSoon();
  }

  #renderSoon() {
    this.#frame ||= requestAnimationFrame(() => this.#render());
  }

  #render() {
    this.#frame = 0;
    const [showing, animation] = [this.#showing, this.#animation];
    if (!showing) return;
    if (animation) {
      showing.moment.t = (performance.now() - animation.startedAt) / animation.duration;
      if (showing.moment.t < 1) this.#renderSoon();
      else {
        showing.moment = atRest(showing.moment);
        this.#endAnimation();
      }
    }
    if (animation || !this.#isPainted) {
      this.painter.frame(() => this.model.paint(this.painter, showing.moment));
      this.#isPainted = this.renderer.shadowMap.needsUpdate = true;
    }
    this.renderer.render(this.scene, this.orbit.camera);
    if (!this.#animation) this.canvas.dataset.at = String(showing.actionCount);
  }
}

/**
 * @param {Pick<Moment, "view" | "lastEvents">} position
 * @returns {Moment}
 */
const atRest = ({ view, lastEvents }) => ({ view, before: view, events: [], lastEvents, t: 1 });
