"""Every address that the server answers. Voila's file listings and downloads are not among them."""

from typing import Any

from voila import __version__ as voila_version
from voila.app import Voila

from cardkit.app import kernel_api, pages
from cardkit.app.assets import Asset
from cardkit.app.hosted import add_script_and_styles

VOILA_SCRIPTS = f"/voila/static/{voila_version}"
KERNEL = r"(?P<kernel_id>[0-9a-f-]{36})"
FILE = r"((?:[\w@][\w.-]{0,99}/){0,5}\w[\w.-]{0,99})"  # never absolute, never upwards


def routes(voila: Voila, *, lan: bool) -> list[Any]:
    page = {"voila_configuration": voila.voila_configuration}
    notebook = {**page, "template_paths": voila.template_paths, "config": voila.config}
    static = {"folders": voila.static_paths}
    return [
        (r"/", pages.Home, page),
        (r"/voila/render/(\w[\w-]{0,99}\.ipynb)", pages.Notebook, notebook),
        (r"/check", pages.Check, page),
        (r"/check/socket", pages.CheckSocket),
        *([(r"/projector", pages.Projector, page)] if lan else []),
        (rf"/api/kernels/{KERNEL}", kernel_api.KernelStatus),
        (rf"/api/kernels/{KERNEL}/channels", kernel_api.WidgetSocket),
        (rf"/voila/api/shutdown/{KERNEL}", kernel_api.KernelShutdown),
        (rf"{VOILA_SCRIPTS}/{FILE}", Asset, static),
        (rf"/voila/templates/cardkit/static/{FILE}", Asset, static),
        (rf"/voila/labextensions/{FILE}", Asset, {"folders": voila.labextensions_path}),
        (r".*", pages.Missing, page),
    ]


def use_versioned_scripts(page_config: dict[str, Any], **_: object) -> dict[str, Any]:
    return add_script_and_styles(page_config) | {"fullStaticUrl": VOILA_SCRIPTS}
