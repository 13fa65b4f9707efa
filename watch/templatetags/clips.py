from typing import Any

from django import template

from watch.clips import USUAL_ACTIONS
from watch.limits import CLIP_SPEEDS, CLIPS, MOST_CLIP_ACTIONS

register = template.Library()


@register.simple_tag
def clip_limits() -> dict[str, Any]:
    return {
        "most": MOST_CLIP_ACTIONS,
        "usual": USUAL_ACTIONS,
        "speeds": list(CLIP_SPEEDS),
        "burst": CLIPS.burst,
        "seconds": round(1 / CLIPS.per_second),
    }
