import { cellName } from "./view.js";

/** @param {string} numbers such as "1, 2, 5, 6" */
const named = (numbers) => numbers.replace(/\d+/g, (cell) => cellName(Number(cell)));

/** @type {import("../game/types.js").GameModule["retell"]} */
export const retell = (text) =>
  text
    .replace(/\bcell (\d+)/g, (_, cell) => named(cell))
    .replace(/ on ([\d, ]+) for (\d+)/g, (_, cells, worth) => ` +${worth} on ${named(cells)}`);
