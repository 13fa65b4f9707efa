from django import template

from portal.friends.quick_challenge import quick_terms

register = template.Library()
register.simple_tag(quick_terms)
