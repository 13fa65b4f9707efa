/** @type {WeakMap<Element, string>} the picture that each image was last asked to show */
const wanted = new WeakMap();

/**
 * Changes a picture once the new one has loaded. If it doesn't load, the old one stays.
 * @param {Element} image
 * @param {string} source
 */
export async function showPicture(image, source) {
  wanted.set(image, source);
  const loading = new Image();
  loading.src = source;
  try {
    await loading.decode();
  } catch {
    return;
  }
  if (wanted.get(image) === source) image.setAttribute("src", source);
}
