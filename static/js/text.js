/**
 * Puts each value in place of its `%(name)s`.
 * @param {string} text already translated
 * @param {object} values
 */
export const filled = (text, values) => interpolate(text, values, true);
