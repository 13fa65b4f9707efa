import { stored } from "../js/storage.js";

/** @typedef {[wave: OscillatorType | "noise", from: number, to: number, start: number, length: number, volume: number]} Note hertz and seconds */

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  move: [
    ["triangle", 420, 190, 0, 0.08, 0.35],
    ["noise", 2400, 900, 0, 0.03, 0.2],
  ],
  capture: [
    ["square", 260, 90, 0, 0.11, 0.12],
    ["noise", 4200, 500, 0, 0.13, 0.35],
  ],
  claim: [
    ["triangle", 523, 523, 0, 0.14, 0.25],
    ["triangle", 659, 659, 0.07, 0.14, 0.25],
    ["triangle", 784, 784, 0.14, 0.26, 0.25],
  ],
  explosion: [
    ["noise", 1600, 60, 0, 0.8, 0.7],
    ["sine", 110, 30, 0, 0.6, 0.5],
  ],
  turn: [
    ["sine", 880, 880, 0.12, 0.12, 0.1],
    ["sine", 1175, 1175, 0.22, 0.22, 0.1],
  ],
  end: [
    ["sine", 392, 392, 0.25, 0.7, 0.16],
    ["sine", 494, 494, 0.37, 0.7, 0.16],
    ["sine", 587, 587, 0.49, 0.7, 0.16],
    ["sine", 784, 784, 0.61, 0.9, 0.16],
  ],
};
const STALE_AFTER_MS = 300;

const setting = stored("localStorage", "muted");
let muted = setting.load() === true;
/** @type {AudioContext | undefined} */
let context;

/** @param {HTMLElement} button */
export function wireMute(button) {
  button.ariaPressed = String(muted);
  button.addEventListener("click", () => {
    setting.save((muted = !muted));
    button.ariaPressed = String(muted);
    playSound("move");
  });
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (muted || !window.AudioContext) return;
  const audio = (context ??= new AudioContext());
  const askedAt = performance.now();
  // A browser holds sound back until the page is touched; what waited that long is dropped.
  audio.resume().then(
    () => {
      if (performance.now() - askedAt > STALE_AFTER_MS) return;
      for (const note of SOUNDS[name]) playNote(audio, note);
    },
    () => {},
  );
}

/**
 * @param {AudioContext} audio
 * @param {Note} note
 */
function playNote(audio, [wave, from, to, start, length, volume]) {
  const begins = audio.currentTime + start;
  const ends = begins + length;
  const source =
    wave === "noise" ? noise(audio, length) : new OscillatorNode(audio, { type: wave });
  const pitched = source instanceof OscillatorNode ? source : new BiquadFilterNode(audio);
  if (pitched !== source) source.connect(pitched);
  pitched.frequency.setValueAtTime(from, begins).exponentialRampToValueAtTime(to, ends);
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, begins)
    .linearRampToValueAtTime(volume, begins + 0.005)
    .exponentialRampToValueAtTime(0.001, ends);
  pitched.connect(envelope).connect(audio.destination);
  source.start(begins);
  source.stop(ends);
}

/**
 * @param {AudioContext} audio
 * @param {number} seconds
 */
function noise(audio, seconds) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  return new AudioBufferSourceNode(audio, { buffer });
}
