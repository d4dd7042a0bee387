"""The recorded releases, and how their snapshots are read."""

import json
from pathlib import Path

# Each folder is named for its release's commit.
RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/commands.json"))
FIRST_RELEASE = Path(__file__).with_name("c745062")


def snapshot(release, name):
    return json.loads((release / f"{name}.json").read_text())


def assert_begins_with(columns, released):
    """A later version may add columns, but only at the end."""
    assert list(columns)[: len(released)] == released, f"{columns} must begin with {released}"
