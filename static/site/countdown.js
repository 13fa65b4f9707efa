/**
 * The time until a moment, as "04:30" or "2 days 03:00:00".
 * @param {number} ms
 */
export function timeLeftInWords(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const days = Math.floor(seconds / 86_400);
  const clock = new Date(seconds * 1000).toISOString().slice(seconds < 3600 ? 14 : 11, 19);
  return days ? `${days} ${ngettext("day", "days", days)} ${clock}` : clock;
}
