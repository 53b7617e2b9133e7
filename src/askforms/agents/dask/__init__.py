"""Show the asks of Dask tasks in the notebook that holds the `Client`.

The ask stays on its worker, which judges every answer (`worker`). The notebook shows a copy and
passes on what the person does (`mirror`, `link`). The scheduler introduces the two (`relay`).
All of it travels as Dask's remote calls: events and batched streams are kept in logs.
"""

from askforms.agents.extras import needs

with needs("dask"):
    from distributed import Client

from askforms.agents.dask.link import Link
from askforms.agents.dask.relay import Relay
from askforms.agents.dask.worker import AskPlugin

__all__ = ["connect"]


def connect(client: Client) -> None:
    """From now until `client` closes, `ask` in a task on any worker shows its form here.

    Workers that join later are included, and a second call changes nothing. askforms must be
    installed on the scheduler and the workers.

    Example::

        connect(client)
        answers = client.gather(client.map(task_that_asks, batches))
    """
    if client.asynchronous:
        raise ValueError(
            "connect needs a blocking Client. Open a second one for it and keep that open: "
            "forms = Client(client.scheduler.address, set_as_default=False); connect(forms)"
        )
    if client.status != "running":
        raise ValueError(f"connect needs a running Client, and this one is {client.status}.")
    client.register_plugin(Relay())
    client.register_plugin(AskPlugin())
    Link(client).start()
