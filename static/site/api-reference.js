/** @type {(options: object) => unknown} */
const swaggerUi = Reflect.get(window, "SwaggerUIBundle");
const holder = /** @type {HTMLElement} */ (document.querySelector("[data-schema]"));
const csrfToken = document.querySelector('meta[name="csrf-token"]')?.getAttribute("content");

swaggerUi({
  domNode: holder,
  url: holder.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  // It would otherwise ask an outside site for a badge.
  validatorUrl: null,
  /** A signed-in reader tries requests as themselves. @param {{headers: Record<string, string>}} request */
  requestInterceptor(request) {
    if (csrfToken) request.headers["X-CSRFToken"] = csrfToken;
    return request;
  },
});
