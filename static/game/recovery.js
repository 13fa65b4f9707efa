/** A page whose network went while it was loading has no board, though its clock may be running. */
const hasFailed = import("./main.js").then(
  () => false,
  () => true,
);
addEventListener("online", async () => (await hasFailed) && location.reload());
