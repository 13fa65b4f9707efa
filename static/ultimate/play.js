import { Foresight } from "../game/foresight.js";
import { Geometry } from "./geometry.js";
import { NO_DRAFT, Plan } from "./plan.js";
import { Prompt } from "./prompt.js";
import { SpecialsBar, stockOf } from "./specials.js";
import { Surface } from "./surface.js";
import { withPiecePutDown } from "./view.js";
import { outcomeWords } from "./words.js";

/** @import { Host, Move, Scene } from "../game/types.js" */
/** @import { Draft } from "./plan.js" */
/** @import { View } from "./view.js" */

const POINTER_REST_MS = 80;

/** Turns pointing, tapping and typing into previews and moves. */
export class Play {
  /** @type {{cell?: number | null, direction?: string | null, special?: string | null}} */
  #pointed = {};
  /** @type {{move: Move, cell?: number} | null} tapped once; a second tap plays it */
  #armed = null;
  /** @type {string} how the player last acted: a pointer's type, or "keyboard" */
  #input = "mouse";
  #listening = new AbortController();

  /**
   * @param {Host<View>} host
   * @param {Scene<View>} scene the first
   */
  constructor(host, scene) {
    const view = scene.turn.board;
    this.host = host;
    this.scene = scene;
    this.geometry = new Geometry(view.width);
    this.plan = new Plan(NO_DRAFT, [], view, this.geometry);
    this.foresight = new Foresight(host, () => this.#drawPreview(), POINTER_REST_MS);
    this.surface = new Surface(host, this.geometry, {
      onPoint: (cell) => cell !== this.#pointed.cell && this.#point({ cell }),
      onPick: (cell) => this.#pick(cell),
    });
    const onSpecial = {
      onChoose: (/** @type {string} */ special) => this.#choose(special),
      onPoint: (/** @type {string | null} */ special) => this.#point({ special }),
    };
    this.specials = new SpecialsBar(view.tiers, host.isPlayer ? onSpecial : null);
    this.prompt = new Prompt(view.players, host.nameOf, {
      onPoint: (direction) => this.#point({ direction }),
      onDirection: (direction) => this.#pickDirection(direction),
      onOpponent: (opponent) => this.#redraft({ ...this.plan.draft, opponent }),
      onChangeCell: () => this.#redraft({ ...this.plan.draft, cell: null }),
      onSentence: () => this.plan.sentencing && this.#send(this.plan.sentencing),
      onCancel: () => this.#redraft(NO_DRAFT),
    });
    host.boardElement.append(this.surface.element);
    host.panelElement.append(
      this.surface.zoomBar,
      this.prompt.element,
      this.specials.element,
      this.surface.conditions,
    );
    const always = { capture: true, signal: this.#listening.signal };
    document.addEventListener("pointerdown", (event) => (this.#input = event.pointerType), always);
    document.addEventListener("keydown", (event) => this.#key(event), always);
  }

  /** @param {Scene<View>} scene */
  draw(scene) {
    const { turn, moves, live, sending } = scene;
    const isNews = turn.actionCount !== this.scene.turn.actionCount;
    this.scene = scene;
    this.prompt.element.hidden =
      !this.host.isPlayer || turn.board.variant === "classic" || turn.result !== null;
    const shown = this.surface.draw(scene);
    if (isNews) {
      this.#armed = null;
      this.foresight.of(undefined, turn.actionCount);
    }
    this.#replan(
      live && (moves.length || sending)
        ? (this.host.draft.load() ?? this.#unsavedDraft(isNews))
        : NO_DRAFT,
    );
    if (isNews) this.surface.viewport?.reveal([...this.plan.targets]);
    return shown;
  }

  destroy() {
    this.#listening.abort();
    this.foresight.stop();
  }

  /** @param {boolean} isNews where the browser stores nothing, a draft still outlives a redraw */
  #unsavedDraft(isNews) {
    return isNews ? NO_DRAFT : this.plan.draft;
  }

  /** @param {KeyboardEvent} event */
  #key({ key }) {
    this.#input = "keyboard";
    const { draft } = this.plan;
    if (key !== "Escape" || draft.kind === "standard" || document.querySelector("dialog[open]"))
      return;
    this.#redraft(draft.cell === null ? NO_DRAFT : { ...draft, cell: null });
  }

  /** @param {string} special */
  #choose(special) {
    const { turn, moves } = this.scene;
    if (!moves.length || turn.seat === null) return this.#point({ special });
    if (special === this.plan.draft.kind) return this.#redraft(NO_DRAFT);
    const stock = stockOf(turn.board, turn.seat, special);
    if (!stock.isReady)
      return this.foresight.explain({ type: special, cell: 0, direction: "up", sentences: {} });
    if (stock.isPaid && !this.host.canPay) return void this.host.play({ type: special, pay: true });
    this.#redraft({ ...NO_DRAFT, kind: special });
    const { grid, viewport } = this.surface;
    const targets = [...this.plan.targets];
    viewport?.reveal(targets);
    this.host.boardElement.scrollIntoView({ block: "nearest" });
    if (this.#input !== "keyboard") return;
    if (this.plan.step === "direction") this.prompt.directions[0].focus();
    else grid.focus(targets.includes(grid.at) ? grid.at : targets[0]);
  }

  /** @param {number} cell */
  #pick(cell) {
    const { plan, scene } = this;
    if (!this.host.isPlayer || !scene.live || scene.sending || scene.turn.result) return;
    if (plan.draft.kind === "gravity") return;
    // A sentence is made of whole macros, which a finger can hit as they are.
    if (this.#input === "touch" && plan.step !== "sentence") this.surface.viewport?.enlarge(cell);
    const move = plan.moveAt(cell);
    if (move) return this.#weigh(move, cell);
    const draft = plan.draftWith(cell);
    if (draft) this.#redraft(draft);
    else this.foresight.explain(plan.attempt({ cell }));
  }

  /** @param {string} direction */
  #pickDirection(direction) {
    const move = this.plan.moveToward(direction);
    if (move) this.#weigh(move);
    else if (!this.scene.sending) this.foresight.explain(this.plan.attempt({ direction }));
  }

  /**
   * A finger can't hover, so its first tap only previews; bar a plain move on the small board.
   * @param {Move} move
   * @param {number} [cell]
   */
  #weigh(move, cell) {
    const isPlain =
      move.type === "standard" &&
      !this.geometry.isLarge &&
      !this.scene.turn.board.cells[move.cell]?.suspect;
    if (this.#input !== "touch" || isPlain || this.#armed?.move === move) return this.#send(move);
    this.#armed = { move, cell };
    this.#point({});
  }

  /** @param {Move} move */
  #send(move) {
    if (this.#input === "keyboard") this.surface.grid.focus();
    this.host.play(move, withPiecePutDown(this.scene.turn.board, move));
  }

  /** @param {Draft} draft */
  #redraft(draft) {
    if (this.scene.sending) return;
    const focused = document.activeElement;
    this.#armed = null;
    this.#pointed = { cell: this.#pointed.cell };
    this.host.notify("");
    this.host.draft.save(draft);
    this.#replan(draft);
    if (this.#input === "keyboard" && focused?.closest("[hidden]")) this.surface.grid.focus();
  }

  /** @param {Draft} draft */
  #replan(draft) {
    const { turn, moves } = this.scene;
    const view = turn.board;
    const plan = (this.plan = new Plan(draft, moves, view, this.geometry));
    const reached = new Set([...plan.targets].map((cell) => this.geometry.macroOf(cell)));
    const isConfined = reached.size < view.macros.filter((standing) => standing === null).length;
    this.surface.grid.draw(
      view,
      plan.targets,
      draft.kind === "standard" ? isConfined : plan.step !== "sentence",
      this.surface.marks,
    );
    this.specials.draw(this.scene, draft.kind);
    this.#point({});
  }

  /** @param {{cell?: number | null, direction?: string | null, special?: string | null}} change */
  #point(change) {
    const { plan } = this;
    const { cell = null, direction } = Object.assign(this.#pointed, change);
    const pointed = direction
      ? plan.moveToward(direction)
      : cell === null
        ? undefined
        : plan.moveAt(cell);
    const { turn, moves, sending } = this.scene;
    const considered = moves.length ? (pointed ?? this.#armed?.move ?? plan.sentencing) : undefined;
    // While a move is on its way, its preview stays.
    if (!sending) this.foresight.of(considered, turn.actionCount);
    this.#drawPreview();
  }

  #drawPreview() {
    const { plan, geometry } = this;
    const { move, board: foreseen } = this.foresight;
    const { draft } = plan;
    const view = this.scene.turn.board;
    const inHand = move ?? (draft.cell === null ? undefined : { type: draft.kind, cell: draft.cell });
    const after = foreseen ?? (inHand && withPiecePutDown(view, inHand)) ?? view;
    const drafted = Object.entries(draft.sentences).map(([seat, macros]) => ({
      kind: /** @type {const} */ ("sentence"),
      seat: Number(seat),
      macros,
    }));
    this.surface.scenery.drawGhosts(view, after, drafted);
    this.surface.scenery.drawPointers(
      draft.cell ?? this.#armed?.cell ?? null,
      foreseen ? new Map() : plan.arrows,
    );
    const outcome =
      foreseen && plan.step !== "sentence"
        ? outcomeWords(view, foreseen, geometry, this.host.nameOf)
        : "";
    this.prompt.element.classList.toggle("armed", this.#armed !== null);
    this.prompt.draw(plan, {
      pointedAt: this.#pointed.special ?? null,
      armed: this.#armed?.move.direction,
      news: this.#armed ? `${outcome} ${gettext("Tap again to play it.")}` : outcome,
    });
  }
}
