"""Keeps a release's bundle as a few text files, and puts it together again.

Stored are the bundle's own small files, with the samples uncompressed. Left out are the files that
the frozen project has too, the pictures and the page of the report, and the wheel, which the
release's own code builds again from git's history.
"""

import gzip
import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

CHECKSUMS = "SHA256SUMS"
RUN = "study/results/smoke"
# The release's own wheel writer. It takes the package's metadata from the first .dist-info folder.
WRITE_WHEEL = (
    "import pathlib, sys, sigbench.wheel as wheel; wheel.write_wheel(pathlib.Path(sys.argv[1]))"
)


def _digest(content):
    return hashlib.sha256(content).hexdigest()


def _write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _checksums(folder):
    lines = (folder / CHECKSUMS).read_text().splitlines()
    return {name: digest for digest, name in (line.split("  ", 1) for line in lines)}


def _write_checksums(folder, checksums):
    lines = [f"{digest}  {name}\n" for name, digest in sorted(checksums.items())]
    (folder / CHECKSUMS).write_text("".join(lines))


def _is_drawn(name):
    return name.startswith(f"{RUN}/report/figures/") or name == f"{RUN}/report/index.html"


def store(unpacked, release, readme):
    """Store an unpacked bundle in the release's folder. `readme` is that of the release.

    Another zlib compresses to other bytes, so the checksum of a file of samples becomes that of its
    text, and the wheel's that of its RECORD, which has the checksum of every file in the wheel.
    """
    kept = {}
    for name, digest in _checksums(unpacked).items():
        content = (unpacked / name).read_bytes()
        shared = release / "project" / name.removeprefix("study/")
        if name.endswith(".whl"):
            kept[name] = _store_wheel(unpacked / name, release / "wheel", readme)
        elif name.endswith(".gz"):
            kept[name] = _digest(gzip.decompress(content))
            _write(release / "bundle" / name.removesuffix(".gz"), gzip.decompress(content))
        elif not _is_drawn(name):
            kept[name] = digest
            if not (shared.is_file() and shared.read_bytes() == content):
                _write(release / "bundle" / name, content)
    _write_checksums(release / "bundle", kept)


def _metadata_folder(wheel):
    return next(path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info"))


def _store_wheel(wheel, folder, readme):
    metadata = _metadata_folder(wheel)
    _write(folder / "METADATA", (metadata / "METADATA").read_bytes().removesuffix(readme))
    _write(folder / "entry_points.txt", (metadata / "entry_points.txt").read_bytes())
    return _digest((metadata / "RECORD").read_bytes())


def check_out(repository, commit, folder):
    """Put a commit's files into the folder. Return False if git or that commit is absent."""
    if not shutil.which("git"):
        return False
    done = subprocess.run(["git", "-C", repository, "archive", commit], capture_output=True)
    if done.returncode != 0:
        return False
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return True


def restore_study(release, folder):
    """Write all of the bundle but its wheel into the folder, and return the files' checksums."""
    checksums = {}
    for name, digest in _checksums(release / "bundle").items():
        if name.endswith(".whl"):
            continue
        stored = release / "bundle" / name.removesuffix(".gz")
        if not stored.exists():
            stored = release / "project" / name.removeprefix("study/")
        content = stored.read_bytes()
        assert _digest(content) == digest, f"{stored} is frozen, but has been changed"
        if name.endswith(".gz"):
            content = gzip.compress(content)
        _write(folder / name, content)
        checksums[name] = _digest(content)
    return checksums


def restore(release, sources, folder):
    """Write the whole bundle into the folder. `sources` is a checkout of the release."""
    checksums = restore_study(release, folder)
    stored = _checksums(release / "bundle")
    (name,) = stored.keys() - checksums.keys()
    _build_wheel(release, sources, folder)
    record = (_metadata_folder(folder / name) / "RECORD").read_bytes()
    assert _digest(record) == stored[name], "the wheel is not the one that the release wrote"
    _write_checksums(folder, checksums | {name: _digest((folder / name).read_bytes())})


def _build_wheel(release, sources, folder):
    metadata = sources / "workflow/sigbench-released.dist-info"
    shutil.copytree(release / "wheel", metadata, dirs_exist_ok=True)
    with (metadata / "METADATA").open("ab") as file:
        file.write((sources / "README.md").read_bytes())
    _write(metadata / "licenses/LICENSE", (sources / "LICENSE").read_bytes())
    subprocess.run(
        [sys.executable, "-P", "-c", WRITE_WHEEL, Path(folder).resolve()],
        env=os.environ | {"PYTHONPATH": str(sources / "workflow")},
        check=True,
    )
