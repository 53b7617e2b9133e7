"""Imitates the one part of `google.colab` that widgets meet."""

import sys
from types import SimpleNamespace

from IPython import get_ipython

VIEW = "application/vnd.jupyter.widget-view+json"


def imitate():
    """As there, enabling the manager adds a display hook, once, for the thread that asks."""
    state = SimpleNamespace(_installed_url=None)

    def mark(message):
        content = message["content"]
        if VIEW in content.get("data", {}):
            manager = {"custom_widget_manager": {"url": state._installed_url}}
            content["metadata"] = {**content["metadata"], VIEW: {"colab": manager}}
        return message

    def enable():
        if state._installed_url is None:
            state._installed_url = "manager.js"
            get_ipython().display_pub.register_hook(mark)

    output = SimpleNamespace(_widgets=state, enable_custom_widget_manager=enable)
    sys.modules["google.colab.output"] = output
