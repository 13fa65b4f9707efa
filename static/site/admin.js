// Django's two-list picker, made on load, labels a bare span. A label needs a role to be read out.
addEventListener("load", () => {
  for (const icon of document.querySelectorAll(".search-label-icon")) icon.role = "img";
});
