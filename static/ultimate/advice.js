/** A move of Ultimate, as a review shows it: see `Advice` in `../review/types.js`. */
import { filled } from "../js/text.js";
import { Geometry } from "./geometry.js";
import { DIRECTION_NAMES, SPECIALS } from "./words.js";

/** @import { Advice } from "../review/types.js" */

export const BAD_LUCK = { bait: gettext("That suspect was the bait.") };

/** @type {Advice["sketch"]} */
export function sketch({ type, cell, direction, sentences = {} }, view) {
  const geometry = new Geometry(view.width);
  const name = SPECIALS[type]?.name;
  const place = cell === undefined ? "" : geometry.cellName(cell);
  const macros = Object.values(sentences).flat().map((macro) => geometry.macroName(macro));
  const parts = [
    name && place ? filled(gettext("%(name)s on %(cell)s"), { name, cell: place }) : name || place,
    direction && DIRECTION_NAMES[direction].toLocaleLowerCase(),
    macros.length && filled(gettext("holding them to macro %(macros)s"), { macros: macros.join("/") }),
  ];
  const on = place ? `[data-cell="${cell}"]` : undefined;
  return { words: parts.filter(Boolean).join(", "), on, toward: direction };
}
