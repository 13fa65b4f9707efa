/** What `gridlock view` adds to the game page: what each move took, and the turn that it answered. */
import { table } from "../game/main.js";
import { notify } from "../game/notices.js";
import { button } from "../game/parts.js";
import { html, required } from "../js/dom.js";

/**
 * @typedef {object} Effort of one action, or of all of a seat's
 * @property {number} refusals
 * @property {number} [timeouts]
 * @property {number | null} seconds
 * @property {{inputTokens?: number, outputTokens?: number, cost?: number} | null} usage
 */
/** @typedef {Effort & {seat: number, timeout: boolean, resign: boolean, opening: boolean}} Action */

/** @type {{actions: Action[], totals: Effort[]}} */
const { actions, totals } = JSON.parse(required("#efforts").textContent);
const copy = /** @type {HTMLButtonElement} */ (required("#copy-turn"));
const figure = new Intl.NumberFormat("en", { maximumFractionDigits: 6 }).format;

/**
 * @param {number | undefined} count
 * @param {string} noun
 */
const counted = (count, noun) => count && `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {number} seat
 * @param {Effort & Partial<Action>} effort
 * @param {string} [heading]
 */
function line(seat, { refusals, timeouts, timeout, opening, seconds, usage }, heading = "") {
  const faults = [counted(refusals, "refusal"), counted(timeouts, "timeout"), timeout && "turn lost"];
  const facts = [
    opening && "an opening move, not its own choice",
    seconds !== null && `${seconds.toFixed(2)} s`,
    usage?.inputTokens && `${counted(usage.inputTokens, "token")} in`,
    usage?.outputTokens && `${counted(usage.outputTokens, "token")} out`,
    usage?.cost && `cost ${figure(usage.cost)}`,
  ];
  return [
    html("strong", {}, heading, html("bdi", {}, table.seating.nameOf(seat))),
    ...faults.flatMap((text) => (text ? [" · ", html("b", { class: "fault" }, text)] : [])),
    ...facts.flatMap((text) => (text ? [` · ${text}`] : [])),
  ];
}

/** @param {"json" | "txt"} form */
const turnAddress = (form) => `/games/${table.turn.gameId}/turns/${table.at}.${form}`;

function draw() {
  const action = actions[table.at - 1];
  const words = action ? line(action.seat, action, `Move ${table.at}, by `) : ["The start."];
  required("#effort").replaceChildren(...words);
  copy.disabled = !action || action.opening || action.resign;
  for (const [link, form] of /** @type {const} */ ([
    [required("#turn-json"), "json"],
    [required("#turn-text"), "txt"],
  ])) {
    link.hidden = copy.disabled;
    link.setAttribute("href", turnAddress(form));
  }
}

async function copyTurn() {
  const { at } = table;
  // Safari takes a promise of the text, and refuses text that comes after the click is over.
  const text = fetch(turnAddress("json"))
    .then((reply) => reply.text())
    .then((turn) => new Blob([turn], { type: "text/plain" }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    notify(`Copied the turn that move ${at} answered.`);
  } catch {
    notify("It could not be copied. Open it by the JSON link, while `gridlock view` runs.");
  }
}

/** @param {number} seat a button for each move that it lost, or was refused at first */
function faultsOf(seat) {
  return actions.flatMap((action, index) => {
    if (action.seat !== seat || !(action.refusals || action.timeout)) return [];
    const attributes = { class: "game-tool", "aria-label": `The fault at move ${index + 1}` };
    return [button(attributes, () => table.lookAt(index + 1), `move ${index + 1}`)];
  });
}

for (const [seat, total] of totals.entries()) {
  const faults = html("div", {}, ...faultsOf(seat));
  required("#totals").append(html("li", {}, ...line(seat, total), faults));
}
copy.addEventListener("click", copyTurn);
table.addEventListener("draw", draw);
draw();
