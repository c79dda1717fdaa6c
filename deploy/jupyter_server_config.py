"""Each user's own server: open on the notebooks that came with cardkit."""

import os

from cardkit.app.hosted import configure
from cardkit.formats.resources import folder

c = get_config()  # noqa: F821

configure(c)
c.ServerApp.root_dir = str(folder("notebooks"))
os.environ.pop("JUPYTERHUB_ROOT_DIR", None)  # the hub's Spawner.notebook_dir would overrule that
# A phone does not always say when it leaves a page, so end kernels that nobody is connected to.
c.MappingKernelManager.cull_idle_timeout = 30 * 60
