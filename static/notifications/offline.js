/** The offline page stands in for another, which it opens as soon as the site answers. */

const EVERY_MS = 5000;

async function openIfReachable() {
  if (document.hidden) return;
  const reply = await fetch("/offline", { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (reply?.ok) open();
}

function open() {
  if (location.pathname === "/offline") location.replace("/");
  else location.reload();
}

document.querySelector("button")?.addEventListener("click", open);
if (location.pathname !== "/offline") {
  addEventListener("online", openIfReachable);
  document.addEventListener("visibilitychange", openIfReachable);
  setInterval(openIfReachable, EVERY_MS);
}
