import { csrfToken } from "../js/api.js";
import { required } from "../js/dom.js";
import { SYSTEM_IS_DARK, isDark } from "./theme.js";

/** @type {(options: object) => unknown} */
const swaggerUi = Reflect.get(window, "SwaggerUIBundle");
const holder = required("[data-schema]");

/** Swagger UI's dark theme hangs on a class, which has to follow the site's theme. */
function followTheme() {
  document.documentElement.classList.toggle("dark-mode", isDark());
}

/**
 * Each path would be a link inside a button, which a screen reader can't present.
 * @param {{React: {createElement: (...given: unknown[]) => unknown}}} system
 */
function withoutNestedLinks({ React }) {
  /** @param {{text: unknown}} link */
  const DeepLink = ({ text }) => React.createElement("span", null, text);
  return { components: { DeepLink } };
}

/**
 * OpenAPI 3.0 ignores what stands beside a reference, such as its description.
 * @param {string} _key
 * @param {{$ref?: string} | null} value
 */
function inAllOf(_key, value) {
  if (!value?.$ref) return value;
  const { $ref, ...beside } = value;
  return Object.keys(beside).length ? { allOf: [{ $ref }], ...beside } : value;
}

/**
 * Its resolver for OpenAPI 3.1 takes many seconds over each operation, and the page freezes
 * meanwhile. Our references are all local, so the one for 3.0 finds the same schemas.
 * @param {{fn: {resolveSubtree: (spec: object, ...rest: unknown[]) => unknown}}} system
 */
function withQuickReferences({ fn }) {
  const resolve = fn.resolveSubtree;
  /** @type {typeof resolve} */
  const resolveSubtree = (spec, ...rest) =>
    resolve({ ...JSON.parse(JSON.stringify(spec), inAllOf), openapi: "3.0.3" }, ...rest);
  return { fn: { resolveSubtree } };
}

followTheme();
SYSTEM_IS_DARK.addEventListener("change", followTheme);
new MutationObserver(followTheme).observe(document.documentElement, {
  attributeFilter: ["data-theme"],
});

swaggerUi({
  domNode: holder,
  url: holder.dataset.schema,
  deepLinking: true,
  plugins: [withoutNestedLinks, withQuickReferences],
  defaultModelsExpandDepth: 0,
  // It would otherwise ask an outside site for a badge.
  validatorUrl: null,
  /** A signed-in reader tries requests as themselves. @param {{headers: Record<string, string>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = csrfToken();
    return request;
  },
});
