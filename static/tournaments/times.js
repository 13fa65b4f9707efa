/** Times on the reader's own clock, and countdowns that keep to the server's. */
import { required } from "../js/dom.js";

const serverAheadMs = Date.parse(required("[data-now]").dataset.now ?? "") - Date.now();

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const moment = new Date(time.getAttribute("datetime") ?? "");
    const isThisYear = moment.getFullYear() === new Date().getFullYear();
    time.textContent = moment.toLocaleString(undefined, {
      weekday: "short",
      day: "numeric",
      month: "short",
      year: isThisYear ? undefined : "numeric",
      hour: "numeric",
      minute: "2-digit",
      timeZoneName: "short",
    });
  }
}

export function showCountdowns() {
  for (const clock of document.querySelectorAll("[data-countdown]")) {
    const endsAt = Date.parse(clock.getAttribute("data-countdown") ?? "");
    clock.textContent = inWords(Math.max(0, Math.ceil((endsAt - serverAheadMs - Date.now()) / 1000)));
  }
}

/** @param {number} seconds */
function inWords(seconds) {
  const days = Math.floor(seconds / 86_400);
  const clock = new Date(seconds * 1000).toISOString().slice(seconds < 3600 ? 14 : 11, 19);
  return days ? `${days} ${ngettext("day", "days", days)} ${clock}` : clock;
}
