/** Plays each chosen game's scenes, one game after another. */
import { pause } from "../game/motion.js";
import { required } from "../js/dom.js";
import { showPicture } from "./pictures.js";

const ACTION_MS = 1000;
const HOLD_MS = 2400;

/** @type {{gameId: string, scenes: number[][], turningPoints: number[], shares: number[]}[]} */
const games = JSON.parse(required("#reel-data").textContent ?? "");
const frames = games.flatMap(({ scenes }, game) =>
  scenes.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, step) => ({
      game,
      at: first + step,
      endsScene: first + step === last,
    })),
  ),
);
const links = [...document.querySelectorAll("[data-highlight]")];
const button = required("#reel-play");
let index = 0;
/** @type {symbol | null} new at each press of Play, so that an earlier loop stops */
let playing = null;

/** @param {number} wanted a frame */
async function show(wanted) {
  index = wanted;
  const { game, at } = frames[wanted];
  const { gameId, turningPoints, shares } = games[game];
  const source = `/games/${gameId}/picture.svg?at=${at}&view=all`;
  if (!(await showPicture(required("#reel-picture"), source))) return;
  const move = required("#reel-move");
  move.textContent = `${move.dataset.words} ${at} / ${shares.length - 1}`;
  required("#reel-turn").hidden = !turningPoints.includes(at);
  required("#reel-lead").style.width = `${100 * shares[at]}%`;
  required("#reel-open").setAttribute("href", `/games/${gameId}?at=${at}&view=all`);
  links.forEach((link, number) => link.setAttribute("aria-current", String(number === game)));
}

/** @param {number} from a frame */
async function play(from) {
  const run = (playing = Symbol());
  button.ariaPressed = "true";
  for (let next = from; next < frames.length && playing === run; next++) {
    await show(next);
    const { game, at, endsScene } = frames[next];
    await pause(endsScene || games[game].turningPoints.includes(at) ? HOLD_MS : ACTION_MS);
  }
  if (playing === run) stop();
}

function stop() {
  playing = null;
  button.ariaPressed = "false";
}

button.addEventListener("click", () => (playing ? stop() : play((index + 1) % frames.length)));
links.forEach((link, game) =>
  link.addEventListener("click", (event) => {
    const { ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent} */ (event);
    if (ctrlKey || metaKey || shiftKey) return;
    event.preventDefault();
    required(".reel-screen").scrollIntoView({ block: "nearest" });
    void play(frames.findIndex((frame) => frame.game === game));
  }),
);
void (matchMedia("(prefers-reduced-motion: reduce)").matches ? show(0) : play(0));
