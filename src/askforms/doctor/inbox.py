"""Whether a job could reach its inbox from here. Nothing is posted, and the key is not shown."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor

from askforms.surfaces.remote.address import Address, configured_address


def try_the_inbox() -> str | None:
    """The verdict, or `None` if no inbox is set."""
    try:
        address = configured_address()
    except ValueError as error:
        return str(error)
    if address is None:
        return None
    with ThreadPoolExecutor(1) as pool:  # A notebook's own event loop is running already.
        return pool.submit(_verdict, address).result()


def _verdict(address: Address) -> str:
    from askforms.surfaces.remote.connection import Loop, Unreachable, open_connection
    from askforms.surfaces.remote.link import FIRST_ATTEMPT

    async def knock() -> str:
        try:
            connection = await open_connection(address, secrets.token_urlsafe(32), FIRST_ATTEMPT)
        except Unreachable as fault:
            return f"{address.base} cannot be reached: {fault}."
        await connection.close()
        version = connection.welcome.get("version")
        return f"{address.base} takes this key, and runs askforms {version}."

    with asyncio.Runner(loop_factory=Loop) as runner:
        return runner.run(knock())
