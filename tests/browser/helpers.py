"""Small things that browser tests share."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Page

# Browsers trust 127.0.0.1 more than a class server. Under this name they do not.
SCHOOL_HOST = "laptop.school.test"


def at_school(url: str) -> str:
    return url.replace("127.0.0.1", SCHOOL_HOST)


def open_notebook(page: Page, base_url: str, name: str) -> None:
    """Visit a notebook, such as "play.ipynb?x=1", and wait until its widgets are drawn."""
    page.goto(f"{base_url}voila/render/{name}")
    wait_until_ready(page)


def wait_until_ready(page: Page) -> None:
    page.wait_for_selector("main:not([aria-busy])")


def serious_axe_violations(page: Page) -> list[str]:
    """What axe-core finds serious or critical, one line for each element at fault."""
    return [
        f"{violation['id']}: {node['html'][:200]} {node.get('failureSummary', '')}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def scrolls_sideways(page: Page) -> bool:
    return page.evaluate(
        "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    )


def run_in_lab(page: Page, lab_url: str, name: str) -> None:
    """Open a notebook in JupyterLab and run all its cells."""
    page.goto(f"{lab_url}lab/tree/{name}?reset")
    page.wait_for_function(
        """name => {
            const context = window.jupyterapp?.shell.currentWidget?.context;
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
            return context?.path === name && kernel?.status === "idle";
        }""",
        arg=name,
        timeout=60_000,
    )
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
