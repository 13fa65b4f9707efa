import { pause } from "../game/motion.js";
import { api } from "../js/api.js";

const LONGEST_PAUSE_MS = 15_000;

const isReady = () => api("GET", "/puzzles/daily").catch(() => false);

for (let wait = 500; !(await isReady()); wait = Math.min(wait * 1.5, LONGEST_PAUSE_MS))
  await pause(wait);
location.reload();
