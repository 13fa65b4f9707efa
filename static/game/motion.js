export const DURATION_MS = 200;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Plays an animation, unless the reader wants none or isn't looking. Never rejects.
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions} [options]
 * @returns {Promise<unknown>}
 */
export function animate(element, keyframes, options = {}) {
  if (reducedMotion.matches || document.hidden) return Promise.resolve();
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
