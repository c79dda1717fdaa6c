"""Which Python runs the notebooks."""

from jupyter_client.kernelspec import KernelSpecManager


class ThisPython(KernelSpecManager):
    """Offers only the running interpreter: the one Python that is sure to have cardkit."""

    def _kernel_dirs_default(self) -> list[str]:
        return []
