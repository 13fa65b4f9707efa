import { stored } from "../js/storage.js";

/** Which of a game's chapters this browser has finished, shown on a list of links to them. */
export class Progress {
  /**
   * @param {string} game
   * @param {ParentNode} within
   */
  constructor(game, within) {
    this.slot = stored("localStorage", `learnt:${game}`);
    this.links = /** @type {HTMLAnchorElement[]} */ ([
      ...within.querySelectorAll("[data-chapter]"),
    ]);
    this.draw();
  }

  /** @returns {unknown[]} */
  get #done() {
    const kept = this.slot.load();
    return Array.isArray(kept) ? kept : [];
  }

  get unfinished() {
    const done = this.#done;
    return this.links.filter((link) => !done.includes(link.dataset.chapter));
  }

  /** @param {string} slug */
  finish(slug) {
    this.slot.save([...new Set([...this.#done, slug])]);
    this.draw();
  }

  forget() {
    this.slot.save([]);
    this.draw();
  }

  draw() {
    const { unfinished } = this;
    for (const link of this.links) link.classList.toggle("done", !unfinished.includes(link));
  }
}
