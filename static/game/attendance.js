/** Whom the clock is waiting for, who has gone, and what a player may do about it. */
import { required } from "../js/dom.js";
import { filled } from "../js/text.js";
import { table } from "./main.js";
import { announce, notify } from "./notices.js";
import { playSound } from "./sound.js";

/** @import { Turn } from "./types.js" */

const { seating } = table;
const note = required("#attendance");
const [words, button] = [required("p", note), required("button", note)];
let wasWaiting = Boolean(table.turn.waitsUntil);

button.addEventListener("click", () => {
  if (table.turn.canClaim) void table.leave("claim");
  else required("#abort").click();
});
table.addEventListener("draw", draw);
draw();

function draw() {
  const { turn } = table;
  const sentence = turn.result ? "" : sentenceFor(turn);
  // The note may be scrolled out of sight, and a win to claim shouldn't be missed.
  const tell = turn.canClaim ? notify : announce;
  if (sentence !== words.textContent) tell((words.textContent = sentence));
  note.hidden = !sentence;
  button.hidden = !turn.canClaim && !turn.canAbort;
  button.classList.toggle("primary", Boolean(turn.canClaim));
  button.textContent = turn.canClaim ? claimFor(turn) : gettext("Abort");
  if (wasWaiting && !turn.waitsUntil && !turn.result && seating.isPlayer) {
    playSound("turn");
    announce(gettext("The clock has started."));
  }
  wasWaiting = Boolean(turn.waitsUntil);
}

/** @param {Turn} turn */
function sentenceFor({ waitingFor = [], waitsUntil, gone = [], series, players, toMove }) {
  // An agent comes only when it is to move, so nobody should sit and wait for it before that.
  const missed = waitingFor.filter((seat) => players[seat].kind !== "agent" || toMove.includes(seat));
  const absent = (waitsUntil ? missed : gone).filter((seat) => !seating.isYou(seat));
  if (!absent.length) return "";
  const name = seating.namesOf(absent);
  if (!waitsUntil) {
    const count = absent.length;
    const sentence = ngettext("%(name)s has left the game.", "%(name)s have left the game.", count);
    return filled(sentence, { name });
  }
  const sentence =
    series.games.length > 1
      ? gettext("The clock waits for %(name)s, for a minute at most.")
      : gettext("The clock waits for %(name)s. At %(time)s the game is aborted, unrated.");
  return filled(sentence, { name, time: timeOf(new Date(waitsUntil)) });
}

/** @param {Turn} turn */
function claimFor(turn) {
  const staying = turn.players.filter(
    ({ seat }) => !turn.gone?.includes(seat) && !seating.isOut(turn, seat),
  );
  return staying.length > 1 ? gettext("Play on without them") : gettext("Claim the win");
}

/** @param {Date} moment */
function timeOf(moment) {
  const isToday = moment.toDateString() === new Date().toDateString();
  return moment.toLocaleString(document.documentElement.lang, {
    dateStyle: isToday ? undefined : "medium",
    timeStyle: "short",
  });
}
