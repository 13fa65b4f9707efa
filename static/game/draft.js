import { stored } from "../js/storage.js";

/**
 * Keeps a half-made move through a reload.
 * @param {() => import("./types.js").Turn} currentTurn
 * @returns {import("./types.js").Draft}
 */
export function draftFor(currentTurn) {
  const slot = () => stored("sessionStorage", `draft:${currentTurn().gameId}`);
  return {
    load() {
      const draft = slot().load();
      return draft && draft.nonce === currentTurn().nonce ? draft.value : null;
    },
    save: (value) => slot().save({ nonce: currentTurn().nonce, value }),
  };
}
