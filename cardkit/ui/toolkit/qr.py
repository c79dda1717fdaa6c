"""A link as a picture for a phone's camera."""

from functools import lru_cache

from .markup import Html, tag


@lru_cache(maxsize=1)
def qr_code(link: str) -> Html:
    import segno  # few pages need it

    code = segno.make_qr(link, error="l").svg_data_uri(light="white")
    return tag("img.ck-qr", src=code, alt="The link as a QR code")
