"""`--scheduler`: a Dask client that lasts for one command."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from ...support.dask import in_thread
from .outputs import require

CONNECT_SECONDS = 10
_CLOSE_SECONDS = 2


@contextmanager
def dask_client(address: str) -> Iterator[Any]:
    """Yield a connected client. Report any error from the cluster in one line."""
    distributed = require("distributed", "dask", "--scheduler")
    logging.disable()  # Dask would log tracebacks for the errors that are reported here.

    def connect() -> tuple[Any, bool]:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        return client, bool(client.nthreads())

    try:
        client, has_workers = _within(CONNECT_SECONDS + 1, connect)
    except Exception as error:
        raise click.ClickException(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        if not has_workers:
            click.echo("The scheduler has no workers yet; waiting for one.", err=True)
        yield client
    except (ValueError, MemoryError, OSError):
        raise
    except Exception as error:
        problem = f"{type(error).__name__}: {error}"
        raise click.ClickException(f"the job failed on the cluster: {problem}") from None
    finally:
        with suppress(Exception):
            _within(_CLOSE_SECONDS, client.close)


def _within(seconds: float, call: Callable[[], Any]) -> Any:
    """Return the result of `call`, or raise TimeoutError after `seconds`.

    Dask's own timeouts do not cover a peer that accepts the connection and then stays silent.
    """
    try:
        return in_thread(call).result(seconds)
    except TimeoutError:
        raise TimeoutError("no answer; is that its own port, and not the dashboard's?") from None
