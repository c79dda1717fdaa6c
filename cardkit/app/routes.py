"""Every address that the server answers. Voila's file listings and downloads are not among them."""

from typing import Any

from jupyter_server.base.call_context import CallContext
from voila import __version__ as voila_version
from voila.app import Voila

from cardkit.app import kernel_api, pages
from cardkit.app.assets import Asset
from cardkit.app.class_line import ClassLine
from cardkit.app.hosted import add_script_and_styles

VOILA_SCRIPTS = f"/voila/static/{voila_version}"
KERNEL = r"(?P<kernel_id>[0-9a-f-]{36})"
FILE = r"((?:[\w@][\w.-]{0,99}/){0,5}\w[\w.-]{0,99})"  # never absolute, never upwards


def routes(voila: Voila, *, lan: bool) -> list[Any]:
    page = {"voila_configuration": voila.voila_configuration}
    notebook = {**page, "template_paths": voila.template_paths, "config": voila.config}
    static = {"folders": voila.static_paths}
    for_a_class = [
        (r"/projector", pages.Projector, page),
        (r"/teach", pages.Teach, page),
        (r"/class/socket", ClassLine),
    ]
    return [
        (r"/", pages.Home, page),
        (r"/voila/render/([^/]{1,1000}\.ipynb)", pages.Notebook, notebook),
        (r"/check", pages.Check, page),
        (r"/check/socket", pages.CheckSocket),
        *(for_a_class if lan else []),
        (rf"/api/kernels/{KERNEL}", kernel_api.KernelStatus),
        (rf"/api/kernels/{KERNEL}/channels", kernel_api.WidgetSocket),
        (rf"/voila/api/shutdown/{KERNEL}", kernel_api.KernelShutdown),
        (rf"{VOILA_SCRIPTS}/{FILE}", Asset, static),
        (rf"/voila/templates/cardkit/static/{FILE}", Asset, static),
        (rf"/voila/labextensions/{FILE}", Asset, {"folders": voila.labextensions_path}),
        (r".*", pages.Missing, page),
    ]


def use_versioned_scripts(page_config: dict[str, Any], **_: object) -> dict[str, Any]:
    request = CallContext.get(CallContext.JUPYTER_HANDLER)
    is_pupil = bool(request.token) and not request.identity_provider.is_teacher(request)
    return add_script_and_styles(page_config, is_pupil) | {"fullStaticUrl": VOILA_SCRIPTS}
