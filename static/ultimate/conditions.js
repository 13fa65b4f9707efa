/** Relays, sentences, dead zones and the armed nuke: each as a drawing and as a line of words. */
import { html, svg } from "../js/dom.js";
import { filled } from "../js/text.js";
import { Geometry, MACRO } from "./geometry.js";
import { badge, icon, tile } from "./shapes.js";

/** @import { View } from "./view.js" */

/**
 * @typedef {object} Condition
 * @property {keyof typeof LOOKS} kind
 * @property {number[]} macros
 * @property {number} [seat]
 * @property {number} [count] the moves or turns for which it lasts
 */

const EDGE = MACRO / 2;
/** Each has its badge on a corner of its own, as all may lie on one macro. */
const LOOKS = {
  relay: { icon: "placement", corner: [-1, -1], marks: "" },
  nuke: {
    icon: "nuke",
    corner: [1, -1],
    marks: "M-42 0a42 42 0 1 0 84 0a42 42 0 1 0-84 0M0-54v22M0 54V32M-54 0h22M54 0H32",
  },
  "dead-zone": { icon: "emp", corner: [-1, 1], marks: hatching() },
  sentence: { icon: "lock", corner: [1, 1], marks: "M-19-56V56M19-56V56" },
};

/**
 * @param {View} view
 * @returns {Condition[]}
 */
export function conditionsIn({ deadZones, relay, sentences, pendingNuke, macros, turn, toMove }) {
  if (toMove === null) return [];
  /** @type {Condition[]} */
  const found = [];
  for (const [macro, expiry] of Object.entries(deadZones)) {
    found.push({ kind: "dead-zone", macros: [Number(macro)], count: expiry - turn });
  }
  if (relay && macros[relay.macro] === null) {
    found.push({ kind: "relay", macros: [relay.macro], count: relay.movesRemaining });
  }
  for (const [seat, sentence] of Object.entries(sentences)) {
    found.push({
      kind: "sentence",
      macros: sentence.macros,
      seat: Number(seat),
      count: sentence.turns,
    });
  }
  if (pendingNuke)
    found.push({ kind: "nuke", macros: [pendingNuke.macro], seat: pendingNuke.seat });
  return found;
}

/**
 * @param {Condition} condition
 * @param {number} macro one of its macros
 * @param {Geometry} geometry
 */
export function conditionShape({ kind, seat = 0 }, macro, geometry) {
  const { icon, corner, marks } = LOOKS[kind];
  const radius = 5 + geometry.side;
  const inset = kind === "sentence" && geometry.isLarge ? seat : 0;
  const [x, y] = corner.map((sign) => sign * (EDGE - 3));
  return svg(
    "g",
    {
      class: `condition ${kind}`,
      "data-seat": seat,
      transform: geometry.at(geometry.middleOf(macro)),
    },
    tile(MACRO + 3 - 3 * inset, { rx: 6 }),
    svg("path", { class: "marks", d: marks }),
    badge(icon, x - inset * 2 * radius, y, radius),
  );
}

/**
 * @param {Condition} condition
 * @param {Geometry} geometry
 * @param {(seat: number) => string} nameOf
 */
export function conditionLine(condition, geometry, nameOf) {
  const { kind, seat = 0 } = condition;
  const words = html("span", {}, conditionWords(condition, geometry, nameOf));
  return html("li", { class: kind, "data-seat": seat }, icon(LOOKS[kind].icon), words);
}

/**
 * @param {Condition} condition
 * @param {Geometry} geometry
 * @param {(seat: number) => string} nameOf
 */
function conditionWords({ kind, macros, seat = 0, count = 1 }, geometry, nameOf) {
  const either = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" });
  const macro = either.format(macros.map((each) => geometry.macroName(each)));
  const text = {
    relay: ngettext(
      "The next move is sent to macro %(macro)s.",
      "The next move is sent to macro %(macro)s; the relay has %(count)s moves left.",
      count,
    ),
    sentence: ngettext(
      "%(name)s is sentenced to macro %(macro)s for a turn.",
      "%(name)s is sentenced to macro %(macro)s for %(count)s turns.",
      count,
    ),
    "dead-zone": ngettext(
      "No special works in macro %(macro)s this turn.",
      "No special works in macro %(macro)s for %(count)s turns.",
      count,
    ),
    nuke: gettext("Nuke on macro %(macro)s before %(name)s moves."),
  }[kind];
  return filled(text, { macro, count, name: nameOf(seat) });
}

/** @type {import("./board.js").Game["warning"]} */
export function warning(view, nameOf) {
  const nuke = conditionsIn(view).find(({ kind }) => kind === "nuke");
  return nuke ? conditionWords(nuke, new Geometry(view.width), nameOf) : "";
}

function hatching() {
  const lines = [];
  for (let along = -EDGE + 14; along <= EDGE; along += 14) {
    lines.push(`M${-EDGE} ${along}L${along} ${-EDGE}`);
    if (along < EDGE) lines.push(`M${along} ${EDGE}L${EDGE} ${along}`);
  }
  return lines.join("");
}
