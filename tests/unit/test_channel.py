"""The pipes to a process."""

import os
import select
from types import SimpleNamespace

import pytest

from sigbench.drivers.channel import Channel, Ended, Log


@pytest.mark.parametrize("pipe", ["replies", "errors"])
def test_a_hang_up_counts_only_once_the_writer_is_gone(pipe, tmp_path):
    (replies, reply), (errors, complain) = os.pipe(), os.pipe()
    requests = os.open(os.devnull, os.O_WRONLY)
    channel = Channel(requests, replies, errors, Log(tmp_path / "log"))
    poller = channel.poller

    def polls():
        # What Linux reports now and then, while a driver opens its named pipes.
        yield [(getattr(channel, pipe), select.POLLHUP)]
        os.write(complain, b"starting\n")
        os.write(reply, b"ready\n")
        os.close(reply)
        while True:
            yield poller.poll(0)

    events = polls()
    channel.poller = SimpleNamespace(poll=lambda _: next(events), unregister=poller.unregister)
    assert channel.exchange(b"", 60, "being started") == b"ready\n"
    assert channel.log.last_line == "starting"
    with pytest.raises(Ended):
        channel.exchange(b"", 60, "describe")
    for descriptor in (requests, replies, errors, complain):
        os.close(descriptor)
