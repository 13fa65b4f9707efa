// Hands Turnstile's token to the app whose web view this is, by way of the page's address.
Object.assign(window, {
  /** @param {string} token */
  handOverToken: (token) => location.replace(`#token=${encodeURIComponent(token)}`),
});
