import { Refusal } from "../js/api.js";

/**
 * Runs `look` now and then again and again, one at a time, while the tab is visible.
 * A lost connection or a busy server is tried again; any other refusal ends it.
 * @param {() => Promise<void>} look
 * @param {number | (() => number)} everyMs
 * @param {{whileHidden?: boolean | (() => boolean)}} [options]
 */
export function poll(look, everyMs, { whileHidden = false } = {}) {
  let timer = 0;
  let busy = false;

  async function again() {
    clearTimeout(timer);
    if (busy || (document.hidden && !valueOf(whileHidden))) return;
    busy = true;
    try {
      await look();
    } catch (error) {
      if (error instanceof Refusal && error.status < 429) return;
    }
    busy = false;
    timer = window.setTimeout(again, valueOf(everyMs));
  }

  document.addEventListener("visibilitychange", again);
  void again();
}

/**
 * @template {number | boolean} Value
 * @param {Value | (() => Value)} given
 */
function valueOf(given) {
  return typeof given === "function" ? given() : given;
}
