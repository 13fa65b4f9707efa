/** @type {WeakMap<Element, HTMLImageElement>} the picture that each image was last asked to show */
const wanted = new WeakMap();

/**
 * Changes a picture once the new one has loaded. If it doesn't load, the old one stays.
 * @param {Element} image
 * @param {string} source
 * @returns {Promise<boolean>} false if a later picture was asked for while this one loaded
 */
export async function showPicture(image, source) {
  const loading = new Image();
  wanted.set(image, loading);
  loading.src = source;
  const hasLoaded = await loading.decode().then(
    () => true,
    () => false,
  );
  if (wanted.get(image) !== loading) return false;
  if (hasLoaded) image.setAttribute("src", source);
  return true;
}
