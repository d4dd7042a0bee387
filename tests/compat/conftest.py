import shutil

import pytest

from compat import stored_bundle
from compat.interfaces import ROOT
from compat.releases import RELEASES


@pytest.fixture(scope="session", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def project(release, tmp_path):
    """A copy of the project that a user of the release wrote."""
    return shutil.copytree(release / "project", tmp_path / "project")


@pytest.fixture(scope="session")
def released_sources(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    if not stored_bundle.check_out(ROOT, release.name, folder):
        pytest.skip(f"it needs git, and a clone whose history has the commit {release.name}")
    return folder
