from django import template
from django.conf import settings
from django.template.context import RequestContext
from django.utils.html import format_html

from accounts.signing_in.turnstile import ORIGIN, is_on
from common.web.middleware import allow_widget

register = template.Library()


@register.simple_tag(takes_context=True)
def turnstile(context: RequestContext, action: str, callback: str = "") -> str:
    """Goes inside the form. Only a page that shows it lets Cloudflare's script and frame in."""
    if not is_on():
        return ""
    allow_widget(context.request, ORIGIN)
    return format_html(
        '<div class="cf-turnstile" data-sitekey="{}" data-action="{}"{}></div>'
        '<script src="{}/turnstile/v0/api.js" async defer></script>',
        settings.TURNSTILE_SITE_KEY,
        action,
        format_html(' data-callback="{}"', callback) if callback else "",
        ORIGIN,
    )
