from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

LONGEST_PAGE = 100_000


class SitePage(models.Model):
    """A page whose words are the host's."""

    class Slug(models.TextChoices):
        TERMS = "terms", _("Terms of use")
        PRIVACY = "privacy", _("Privacy")
        REFUNDS = "refunds", _("Refund policy")
        CONTACT = "contact", _("Contact")

    slug = models.CharField(_("page"), max_length=16, choices=Slug, primary_key=True)
    text = models.TextField(
        _("text"),
        max_length=LONGEST_PAGE,
        help_text=_("Markdown, with no HTML. {email} stands for the site's address for mail."),
    )
    edited_at = models.DateTimeField(_("edited"), null=True, editable=False)

    class Meta:
        verbose_name = _("site page")
        verbose_name_plural = _("site pages")
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return self.get_slug_display()

    def get_absolute_url(self) -> str:
        return reverse(self.slug)
