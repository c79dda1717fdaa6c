"""Each user's own server: open on the notebooks that came with cardkit."""

from cardkit.app.hosted import configure
from cardkit.engine.resources import folder

c = get_config()  # noqa: F821

configure(c)
c.ServerApp.root_dir = str(folder("notebooks"))
# A phone does not always say when it leaves a page, so end kernels that nobody is connected to.
c.MappingKernelManager.cull_idle_timeout = 30 * 60
