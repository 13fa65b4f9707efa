import { all, required } from "../js/dom.js";
import { filled } from "../js/text.js";
import { copyLinkToMove } from "./move-link.js";
import { ask } from "./notices.js";
import { wireMute } from "./sound.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function wireControls(table) {
  const [mute, zen] = [required("#mute"), required("#zen")];
  wireMute(mute);
  zen.addEventListener(
    "click",
    () => (zen.ariaPressed = String(document.body.classList.toggle("zen"))),
  );

  for (const button of all("[data-step]"))
    button.addEventListener("click", () => table.step(Number(button.dataset.step)));
  for (const button of all("[data-copy-link]"))
    button.addEventListener("click", () => copyLinkToMove(table));
  required("#to-live").addEventListener("click", () => table.step(Infinity));
  required("#catch-up").addEventListener("click", () => table.catchUp());
  document.querySelector("#abort")?.addEventListener("click", () => offerToAbort(table));
  document.querySelector("#resign")?.addEventListener("click", () => offerToResign(table));

  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowLeft: () => table.step(-1),
    ArrowRight: () => table.step(1),
    Home: () => table.step(-Infinity),
    End: () => table.step(Infinity),
    k: () => table.turn.result && required("#autoplay").click(),
    z: () => zen.click(),
    m: () => mute.click(),
  };
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (isTaken || target.closest("input:not([type=range]), select, textarea, dialog")) return;
    if (Object.hasOwn(keys, event.key)) keys[event.key]();
    else if (!table.display.press(event.key)) return;
    event.preventDefault();
  });
}

/** @param {Table} table */
async function offerToAbort(table) {
  const isSure = await ask({
    title: gettext("Abort this game?"),
    text:
      table.turn.series.bestOf > 1
        ? gettext("It ends with no result, and the series is called off.")
        : gettext("It ends with no result."),
    confirm: gettext("Abort"),
    danger: true,
  });
  if (isSure) table.leave("abort");
}

/** @param {Table} table */
async function offerToResign(table) {
  const { seating, turn } = table;
  const name = seating.nameOf(turn.seat ?? 0);
  const isSure = await ask({
    title: seating.sharesDevice
      ? filled(gettext("Resign for %(name)s?"), { name })
      : gettext("Resign this game?"),
    text: gettext("It counts as a loss, and can't be undone."),
    confirm: gettext("Resign"),
    danger: true,
  });
  if (isSure && table.turn.seat === turn.seat) table.leave("resign");
}
