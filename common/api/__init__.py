API_PREFIX = "/api/v1/"
SIGN_IN_API_PREFIX = "/_allauth/"
WEBHOOK_PREFIX = "/webhooks/"
MAX_BODY_BYTES = 64 * 1024
