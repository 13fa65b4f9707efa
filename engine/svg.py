"""The colours and the frame that the games' pictures share."""

from collections.abc import Iterable

GROUND = "#171a2b"
PANEL = "#232842"
SEATS = ("#ff6b5e", "#2dd4bf")
MUTED = "#8b93bd"
LIGHT = "#eef1ff"
GOLD = "#fbc94a"


def document(title: str, width: int, height: int, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" role="img" font-family="system-ui, sans-serif">'
        f'<title>{title}</title><rect width="{width}" height="{height}" rx="18" fill="{GROUND}"/>'
        f"{''.join(parts)}</svg>"
    )
