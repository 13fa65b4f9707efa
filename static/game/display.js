import { html, required } from "../js/dom.js";
import { stored } from "../js/storage.js";
import { bright, deep, huesApart } from "./colours.js";
import { notify } from "./notices.js";

/** @import { Stage } from "../scene/stage.js" */
/** @import { Board, Page, Scene } from "./types.js" */

/**
 * Shows a scene flat or in 3D. The flat board is always drawn: it fills the panel, it is what a
 * screen reader reads, and it is there at once if the 3D view fails.
 */
export class Display {
  #page = required("#game");
  #element = required("#scene");
  #switch = required("#dimensions");
  /** @type {Stage | null} kept while the flat board is shown, so that switching costs nothing */
  #stage = null;
  /** @type {Scene | null} */
  #scene = null;
  #isLoading = false;
  #isIn3d = false;
  #isOffered = false;

  /** @param {Page} page */
  constructor({ turn, ownSeats, sceneUrl, opensFlat }) {
    this.sceneUrl = sceneUrl;
    this.isPlayer = ownSeats.length > 0;
    this.opensFlat = opensFlat ?? this.isPlayer;
    this.choice = stored("localStorage", this.isPlayer ? "own-games-in-3d" : "watch-in-3d");
    this.hues = huesApart(turn.players);
    const colour = (/** @type {number} */ hue) => `light-dark(${deep(hue)}, ${bright(hue)})`;
    this.hues.forEach(([main, accent], seat) => {
      this.#page.style.setProperty(`--main-${seat}`, colour(main));
      this.#page.style.setProperty(`--accent-${seat}`, colour(accent));
    });
    this.#switch.addEventListener("click", () => {
      this.choice.save(!this.#isIn3d);
      this.#set3d(!this.#isIn3d, gettext("This browser can't show the 3D view."));
    });
    required("#recentre").addEventListener("click", () => this.#stage?.orbit.recentre());
    this.#set3d(false);
    this.#offer(turn.result !== null);
  }

  /**
   * @param {Board} board
   * @param {Scene} scene
   */
  draw(board, scene) {
    this.#scene = scene;
    this.#offer(scene.turn.result !== null);
    if (!this.#isIn3d) return board.draw(scene);
    board.draw({ ...scene, events: [] });
    return this.#stage ? this.#stage.draw(scene) : this.#load();
  }

  /**
   * @param {string} key
   * @returns {boolean} whether it was taken
   */
  press(key) {
    if (key !== "v") return this.#isIn3d && Boolean(this.#stage?.orbit.press(key));
    if (this.#isOffered) this.#switch.click();
    return this.#isOffered;
  }

  /** For what can be drawn only on the flat board. The reader's own choice is kept for next time. */
  flatten() {
    if (this.#isIn3d) this.#set3d(false);
  }

  /** @param {boolean} isOver moves are made on the flat board, so a player must wait till then */
  #offer(isOver) {
    if (this.#isOffered || !this.sceneUrl || (this.isPlayer && !isOver)) return;
    this.#isOffered = true;
    this.#switch.hidden = false;
    const hasJustEnded = this.#scene !== null;
    if (!hasJustEnded && (this.choice.load() ?? !this.opensFlat)) this.#set3d(true);
  }

  /**
   * @param {boolean} on
   * @param {string} [apology] said if that can't be done
   */
  #set3d(on, apology = "") {
    this.#isIn3d = on;
    this.#element.hidden = !on;
    this.#switch.ariaPressed = String(on);
    this.#page.classList.toggle("in-3d", on);
    this.#page.classList.toggle("own-colours", on || !this.isPlayer);
    if (!on || !this.#scene) return;
    if (this.#stage) this.#stage.draw({ ...this.#scene, events: [] });
    else this.#load(apology);
  }

  async #load(apology = "") {
    if (this.#isLoading) return;
    const canvas = html("canvas", { role: "img", "aria-label": this.#element.dataset.label });
    // Asked for first, so that a browser without WebGL never fetches three.js.
    const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
    if (!context) return this.#fallBack(apology);
    this.#isLoading = true;
    try {
      const [{ Stage }, { createModel }] = await Promise.all([
        import("../scene/stage.js"),
        import(String(this.sceneUrl)),
      ]);
      const colours = this.hues.map((pair) => pair.map(bright));
      const game = { view: this.#scene?.turn.board, colours };
      this.#stage = new Stage(this.#element, context, createModel, game);
      canvas.addEventListener("webglcontextlost", () =>
        this.#fallBack(gettext("The 3D view has stopped, so here is the flat board.")),
      );
      this.#set3d(this.#isIn3d);
    } catch (error) {
      console.warn(error);
      this.#fallBack(gettext("The 3D view did not load, so here is the flat board."));
    } finally {
      this.#isLoading = false;
    }
  }

  /** @param {string} apology */
  #fallBack(apology) {
    this.#stage?.dispose();
    this.#stage = null;
    if (this.#isIn3d && apology) notify(apology);
    this.#set3d(false);
  }
}
