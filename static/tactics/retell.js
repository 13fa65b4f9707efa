/** @type {import("../game/types.js").GameModule["retell"]} */
export const retell = (text) =>
  text
    .replace(/\bfortify:([\w-]+)/g, "fortify ($1)")
    .replace(/\bblade-(\d)/g, "blade $1")
    .replaceAll("extra_blade", "extra blade")
    .replace(/:? ([A-H]\d)→/g, ": $1 → ");
