/** The notice that any page shows once its session has ended. */
import { html } from "./dom.js";

export function showSignedOut() {
  if (document.querySelector("#signed-out")) return;
  const next = encodeURIComponent(location.pathname + location.search);
  const link = { class: "button primary small", href: `/accounts/login/?next=${next}` };
  document.body.append(
    html(
      "div",
      { id: "signed-out", class: "notice error", role: "alert" },
      html("strong", {}, gettext("You are signed out.")),
      html("a", link, gettext("Sign in")),
    ),
  );
}

export function hideSignedOut() {
  document.querySelector("#signed-out")?.remove();
}
