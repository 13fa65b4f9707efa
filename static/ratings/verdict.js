/** Once the game is over, shows what its match did to the ratings. */
import { pause } from "../game/motion.js";
import { required } from "../js/dom.js";
import { fetchMarkup } from "../js/markup.js";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 30_000;

/** @param {string} url */
async function showVerdict(url, wait = FIRST_WAIT_MS) {
  await pause(wait);
  const page = await fetchMarkup(url).catch(() => null);
  if (page) required("[data-verdict]").replaceWith(...page.body.childNodes);
  if (required("[data-verdict]").dataset.verdict) {
    await showVerdict(url, Math.min(wait * 1.5, LONGEST_WAIT_MS));
  }
}

const url = required("[data-verdict]").dataset.verdict;
const outcome = required("#outcome");
const watcher = new MutationObserver(look);

function look() {
  if (outcome.hidden || !url) return;
  watcher.disconnect();
  void showVerdict(url);
}

watcher.observe(outcome, { attributeFilter: ["hidden"] });
look();
