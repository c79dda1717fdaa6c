"""A JupyterHub on which everyone who logs in lands on cardkit. Add your own authenticator."""

from pathlib import Path

c = get_config()  # noqa: F821

# Every user must be able to read this file.
c.Spawner.args = [f"--config={Path(__file__).resolve().with_name('jupyter_server_config.py')}"]
