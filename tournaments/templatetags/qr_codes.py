import qrcode
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from qrcode.image.svg import SvgPathImage

register = template.Library()


@register.simple_tag
def qr_code(url: str) -> SafeString:
    """Black on white in either theme, which is what cameras read best."""
    image = qrcode.make(url, image_factory=SvgPathImage)
    return format_html(
        '<svg class="qr-code" viewBox="0 0 {0} {0}" role="img" aria-label="{1}" '
        'shape-rendering="crispEdges"><rect width="{0}" height="{0}" fill="#fff"/>'
        '<path d="{2}" fill="#000"/></svg>',
        image.width + 2 * image.border,
        _("A QR code for %s") % url,
        image.path.get("d"),
    )
