import js from "@eslint/js";
import globals from "globals";

const translation = { gettext: "readonly", ngettext: "readonly", interpolate: "readonly" };

export default [
  { ignores: [".venv/", "static/vendor/", "build/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...translation } },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Players' text must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
