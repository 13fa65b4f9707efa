export const DURATION_MS = 200;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether the reader wants no animation, or isn't looking. */
export const isStill = () => reducedMotion.matches || document.hidden;

/**
 * Plays an animation, unless all is to be still. Never rejects.
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions} [options]
 * @returns {Promise<unknown>}
 */
export function animate(element, keyframes, options = {}) {
  if (isStill()) return Promise.resolve();
  const timing = { duration: DURATION_MS, easing: "ease-out", ...options };
  return element.animate(keyframes, timing).finished.catch(() => {});
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
