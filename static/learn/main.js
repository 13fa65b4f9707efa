import { required } from "../js/dom.js";
import { Lesson } from "./lesson.js";
import { Progress } from "./progress.js";

/** @type {import("./types.js").LessonPage} */
const page = JSON.parse(required("#exercise-data").textContent);
const progress = new Progress(page.game, document);
const [due] = progress.unfinished;

if (page.resumes && due && due.dataset.chapter !== page.slug) location.replace(due.href);
else {
  // So that a reload, or a copy of the address, stays on this chapter.
  if (page.resumes) history.replaceState(null, "", progress.links[0].href);
  new Lesson(await import(page.boardUrl), page, () => progress.finish(page.slug)).ask();
}
