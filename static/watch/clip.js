/** Picks a stretch of a replay, and downloads it. */
import { html, loadStyles, required } from "../js/dom.js";
import { filled } from "../js/text.js";
import { showPicture } from "./pictures.js";

const RELEASE_MS = 60_000;

const dialog = /** @type {HTMLDialogElement} */ (required("#clip"));
const form = /** @type {HTMLFormElement} */ (required("form", dialog));
const [from, to, view] = form.querySelectorAll("input");
const status = required("[role=status]", form);
const submit = required("[type=submit]", form);
const [most, usual] = [Number(form.dataset.most), Number(form.dataset.usual)];
void loadStyles("watch/clip.css");
let actions = 0;
/** @type {AbortController | null} */
let request = null;

required("#clip-open").addEventListener("click", () => {
  const replay = required("#replay").dataset;
  actions = Number(required("#scrubber").getAttribute("max"));
  const last = Math.min(actions, Number(replay.at) + usual);
  from.max = String(actions - 1);
  from.value = String(Math.max(0, last - usual));
  to.value = String(last);
  view.value = replay.view || (replay.ownView ?? "");
  status.textContent = "";
  showEnds();
  dialog.showModal();
});
required("[data-close]", form).addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => request?.abort());
form.addEventListener("input", showEnds);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (request) return;
  status.textContent = objection();
  if (status.textContent) return;
  request = new AbortController();
  submit.ariaDisabled = "true";
  status.textContent = status.dataset.working ?? "";
  try {
    await download(request.signal);
  } catch {
    status.textContent = gettext("The server can't be reached.");
  }
  request = submit.ariaDisabled = null;
});

/** What is wrong with the stretch, if anything. A browser would only name the numbers it takes. */
function objection() {
  const [first, last] = [from.valueAsNumber, to.valueAsNumber];
  if (![first, last].every((end) => Number.isInteger(end) && end >= 0))
    return gettext("Give both moves as whole numbers. Move 0 is the start.");
  if (Math.max(first, last) > actions) {
    const text = ngettext(
      "This game has %(actions)s move.",
      "This game has %(actions)s moves.",
      actions,
    );
    return filled(text, { actions });
  }
  if (last <= first) return gettext("A clip must end after it starts.");
  if (last - first <= most) return "";
  return filled(gettext("A clip has at most %(most)s moves."), { most });
}

function showEnds() {
  const first = from.valueAsNumber || 0;
  to.min = String(first + 1);
  to.max = String(Math.min(actions, first + most));
  for (const end of [from, to]) {
    if (!end.validity.valid) continue;
    const source = `${form.dataset.picture}?at=${end.valueAsNumber}&view=${view.value}`;
    void showPicture(required("img", end.parentElement ?? form), source);
  }
}

/** @param {AbortSignal} signal */
async function download(signal) {
  const query = new URLSearchParams([...new FormData(form)].map((pair) => pair.map(String)));
  const headers = { Accept: "image/gif, application/json" };
  const response = await fetch(`${form.action}?${query}`, { headers, signal });
  if (!response.ok) {
    status.textContent = (await response.json()).error.message;
    return;
  }
  const name = response.headers.get("Content-Disposition")?.match(/"(.+)"/)?.[1];
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_MS);
  dialog.close();
}
