/**
 * Browser storage that may be full or switched off. The page then works, and forgets.
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 */
export function stored(area, key) {
  return {
    /** @returns {any} */
    load() {
      try {
        return JSON.parse(window[area].getItem(`gridlock:${key}`) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value */
    save(value) {
      try {
        window[area].setItem(`gridlock:${key}`, JSON.stringify(value));
      } catch {
        // Nothing depends on it.
      }
    },
  };
}
