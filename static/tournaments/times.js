/** Times on the reader's own clock, and countdowns that keep to the server's. */
import { required } from "../js/dom.js";
import { timeLeftInWords } from "../site/countdown.js";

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
    clock.textContent = timeLeftInWords(endsAt - serverAheadMs - Date.now());
  }
}
