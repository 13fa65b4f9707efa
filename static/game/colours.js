/** Each player's own pair of colours, made fit for a board: equally bright, and never alike. */

/** Degrees of hue between any two seats, by the number of players. */
const LEAST_GAP = [0, 0, 85, 70, 55];

/**
 * A seat whose main colour clashes with an earlier seat's plays in its accent, or failing that in
 * the nearest hue that is free.
 * @param {{colours: string[]}[]} players by seat
 * @returns {number[][]} each seat's main hue and its accent's, in OKLCH
 */
export function huesApart(players) {
  /** @type {number[][]} */
  const pairs = [];
  for (const { colours } of players) {
    const [main, accent] = colours.map(hueOf);
    const nearby = Array.from({ length: 36 }, (_, step) => [main + 5 * step, main - 5 * step]);
    const isFree = (/** @type {number} */ hue) =>
      pairs.every(([taken]) => gap(hue, taken) >= LEAST_GAP[players.length]);
    const hue = [main, accent, ...nearby.flat()].find(isFree) ?? main;
    pairs.push([hue, hue === accent ? main : accent]);
  }
  return pairs;
}

/** @param {number} hue as it looks on a dark ground. Yellow must be lighter, or it is olive. */
export const bright = (hue) =>
  vivid(0.7 + 0.16 * Math.exp(-((gap(hue, 110) / 55) ** 2)), hue);

/** @param {number} hue as it looks on a light ground */
export const deep = (hue) => vivid(0.53, hue);

/** @type {(one: number, other: number) => number} */
const gap = (one, other) => Math.abs(((((one - other) % 360) + 540) % 360) - 180);

/** @type {(matrix: number[][], vector: number[]) => number[]} */
const times = (matrix, [x, y, z]) => matrix.map(([a, b, c]) => a * x + b * y + c * z);

// The matrices that define Oklab.
const RGB_TO_CONES = [
  [0.4122, 0.5363, 0.0514],
  [0.2119, 0.6807, 0.1074],
  [0.0883, 0.2817, 0.63],
];
const CONES_TO_AB = [
  [1.978, -2.4286, 0.4506],
  [0.0259, 0.7828, -0.8087],
];
const LAB_TO_CONES = [
  [1, 0.3963, 0.2158],
  [1, -0.1056, -0.0639],
  [1, -0.0895, -1.2915],
];
const CONES_TO_RGB = [
  [4.0767, -3.3077, 0.231],
  [-1.2684, 2.6098, -0.3413],
  [-0.0042, -0.7034, 1.7076],
];
const GAMMA = 2.2;

/** @param {string} hex */
function hueOf(hex) {
  const rgb = [1, 3, 5].map((at) => (parseInt(hex.slice(at, at + 2), 16) / 255) ** GAMMA);
  const [a, b] = times(CONES_TO_AB, times(RGB_TO_CONES, rgb).map(Math.cbrt));
  return (Math.atan2(b, a) * 180) / Math.PI;
}

/**
 * The strongest colour of that lightness and hue that a screen can show, within reason.
 * @param {number} lightness
 * @param {number} hue
 * @returns {string}
 */
function vivid(lightness, hue, chroma = 0.19) {
  const angle = (hue * Math.PI) / 180;
  const lab = [lightness, chroma * Math.cos(angle), chroma * Math.sin(angle)];
  const cones = times(LAB_TO_CONES, lab).map((cone) => cone ** 3);
  const rgb = times(CONES_TO_RGB, cones);
  if (rgb.some((channel) => channel < 0 || channel > 1))
    return vivid(lightness, hue, chroma - 0.01);
  const bytes = rgb.map((channel) => Math.round(255 * channel ** (1 / GAMMA)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
