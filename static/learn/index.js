import { required } from "../js/dom.js";
import { filled } from "../js/text.js";
import { Progress } from "./progress.js";

/** @param {Element} course */
function wire(course) {
  const progress = new Progress(course.getAttribute("data-course") ?? "", course);
  const [begin, forget] = [required("[data-begin]", course), required("[data-forget]", course)];
  const draw = () => {
    const count = progress.links.length;
    const done = count - progress.unfinished.length;
    progress.draw();
    required("progress", course).setAttribute("value", String(done));
    required("[data-tally]", course).textContent = filled(gettext("%(done)s of %(count)s done"), {
      done,
      count,
    });
    required("span", begin).textContent = done ? gettext("Continue") : gettext("Start");
    begin.hidden = done === count;
    required("[data-graduate]", course).hidden = done < count;
    forget.hidden = !done;
  };
  forget.addEventListener("click", () => {
    progress.forget();
    draw();
    begin.focus();
  });
  // The Back button may bring this page back as it was before a chapter was finished.
  addEventListener("pageshow", draw);
  draw();
}

document.querySelectorAll("[data-course]").forEach(wire);
