/** Offering and answering a draw. An offer only adds a button, so no tap can accept it by accident. */
import { api, Refusal } from "../js/api.js";
import { required } from "../js/dom.js";
import { filled } from "../js/text.js";
import { table } from "./main.js";
import { notify, notifyOfFailure } from "./notices.js";
import { playSound } from "./sound.js";

const { seating, connection } = table;
const dialog = /** @type {HTMLDialogElement} */ (required("#draw-dialog"));
const standing = required("#draw-offer");
const [yes, no] = ["yes", "no"].map((value) => required(`[value=${value}]`, dialog));

/** @type {number | null} the seat whose offer the page shows */
let shown = null;
let isWithdrawing = false;

const otherSeat = () => 1 - (table.turn.seat ?? 0);
/** @param {string} sentence */
const ofOpponent = (sentence) => filled(sentence, { name: seating.nameOf(otherSeat()) });

dialog.addEventListener("close", () => {
  if (dialog.returnValue) void answer(dialog.returnValue === "yes");
});
table.addEventListener("draw", () => table.turn.result && dialog.close(""));

export function showOffer() {
  const { drawOfferedBy, result, seat } = table.turn;
  if (drawOfferedBy === shown || seating.sharesDevice) return;
  const wasOwn = shown === seat;
  shown = drawOfferedBy;
  // Its question has changed.
  dialog.close("");
  standing.hidden = shown === null;
  standing.classList.toggle("primary", shown !== seat);
  standing.textContent = shown === seat ? gettext("Draw offered") : gettext("Draw?");
  if (shown === otherSeat()) {
    playSound("turn");
    notify(ofOpponent(gettext("%(name)s offers a draw.")));
  } else if (shown === null && wasOwn && !result && !isWithdrawing) {
    notify(ofOpponent(gettext("%(name)s didn't take the draw.")));
  }
  isWithdrawing = false;
}

export function askAboutDraw() {
  const { drawOfferedBy, seat, result } = table.turn;
  if (result || seat === null) return;
  let words = [gettext("Offer a draw?"), gettext("Offer a draw"), ""];
  if (seating.sharesDevice) words = [gettext("Do you both agree to a draw?"), gettext("Agree"), ""];
  else if (drawOfferedBy === seat) words = [gettext("You offered a draw"), "", gettext("Withdraw")];
  else if (drawOfferedBy !== null)
    words = [ofOpponent(gettext("%(name)s offers a draw")), gettext("Accept"), gettext("Decline")];
  [required("h2", dialog), yes, no].forEach((element, index) => {
    element.textContent = words[index];
    element.hidden = !words[index];
  });
  dialog.returnValue = "";
  dialog.showModal();
}

/** @param {boolean} agrees */
async function answer(agrees) {
  isWithdrawing = !agrees;
  try {
    const turn = await (agrees
      ? connection.call("POST", "draw")
      : api("DELETE", `/games/${table.turn.gameId}/draw`));
    connection.receive(turn);
    if (!agrees || turn.result) return;
    if (seating.sharesDevice) {
      await connection.call("POST", "draw", { query: { seat: otherSeat() } });
    } else if (turn.drawOfferedBy === null) {
      const why = turn.rated
        ? gettext("%(name)s declines: house bots play rated games to the end.")
        : gettext("%(name)s declines, and plays on.");
      notify(ofOpponent(why));
    }
  } catch (error) {
    isWithdrawing = false;
    notifyOfFailure(error);
    if (error instanceof Refusal && error.turn) connection.receive(error.turn);
  }
}
