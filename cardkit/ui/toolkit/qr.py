"""A link as a picture for a phone's camera."""

from functools import lru_cache

from ...text import tr
from .markup import Html, tag


def qr_code(link: str) -> Html:
    return tag("img.ck-qr", src=_picture(link), alt=tr("The link as a QR code"))


@lru_cache(maxsize=1)
def _picture(link: str) -> str:
    import segno  # few pages need it

    return segno.make_qr(link, error="l").svg_data_uri(light="white")
