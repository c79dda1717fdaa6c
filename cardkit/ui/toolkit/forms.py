"""A form that takes its panel's place until it is applied or left. A refresh finds it as it was."""

from typing import Any

from ...text import tr
from .markup import Child, Html, button, tag
from .panel import Panel

_OPEN = "form is open"


class WithForm(Panel):
    """Subclasses write `_form_rows` and `_apply`. The names of their fields start with "form"."""

    _form_title = ""  # in English, marked with `N_`

    def _form_rows(self) -> Child:
        raise NotImplementedError

    def _apply(self) -> None:
        """Take up the form, or raise the reason why not and change nothing."""
        raise NotImplementedError

    def _form_buttons(self) -> Child:
        return button(tr("Done"), "apply", kind="primary"), button(tr("Cancel"), "cancel")

    @property
    def _in_form(self) -> bool:
        return _OPEN in self._form.typed

    def _face(self) -> Html:
        if not self._in_form:
            return super()._face()
        problem = self._problem and tag("p.ck-refusal", self._problem, role="alert")
        return tag(
            "div.ck-form",
            tag("h2", tr(self._form_title), data_key="title"),
            self._form_rows(),
            tag("div.ck-form-buttons", problem, self._form_buttons(), data_key="form buttons"),
            data_key="form",
        )

    def _alert(self) -> Html | None:
        return None if self._in_form else super()._alert()

    def _act(self, message: dict[str, Any]) -> None:
        if self._in_form and message.get("do") == "type":
            self._problem = ""  # it was about what the form held before
        if self._in_form or message.get("do") != "apply":
            super()._act(message)

    def _do_form(self, arg: str) -> None:
        self._form.fill(_OPEN, "yes")
        self._browser.scroll_to("title")

    def _do_apply(self, arg: str) -> None:
        self._apply()
        self._do_cancel("")

    def _do_cancel(self, arg: str) -> None:
        self._form.clear("form")
        self._do_leave("")

    def _do_leave(self, arg: str) -> None:
        """Close the form, and keep what is in it for next time."""
        self._form.clear(_OPEN)
        self._browser.scroll_to("title")
