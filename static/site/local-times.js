/** Puts the page's times on the reader's own clock. */

/** @type {Intl.DateTimeFormatOptions} */
const DAY = { day: "numeric", month: "short", year: "numeric" };
/** @type {Intl.DateTimeFormatOptions} */
const HOUR = { hour: "numeric", minute: "2-digit" };

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const moment = new Date(time.getAttribute("datetime") ?? "");
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : DAY.year;
    /** @type {Record<string, Intl.DateTimeFormatOptions>} */
    const forms = {
      day: DAY,
      month: { month: "long", year: "numeric" },
      hour: HOUR,
      moment: { ...DAY, ...HOUR, year, weekday: "short", timeZoneName: "short" },
    };
    time.textContent = moment.toLocaleString(undefined, forms[time.getAttribute("data-local") ?? ""]);
  }
}
