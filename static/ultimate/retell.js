const SYMBOLS = "XOΔ□";
// A column is also called X or O, but its row's number follows at once.
const SYMBOL = new RegExp(`(?<!\\S)[${SYMBOLS}](?![\\p{L}\\d])`, "gu");

/** @type {import("../game/types.js").GameModule["retell"]} */
export const retell = (text) =>
  text.replace(SYMBOL, (symbol) => `${gettext("seat")} ${SYMBOLS.indexOf(symbol)}`);
