"""Makes an image for each implementation, without a registry or a network."""

import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

from ..errors import CaseFailure, MachineError
from ..files import file_digest, fingerprint, locked
from ..paths import ROOT, cache_folder
from .building import Build
from .docker import docker
from .environments import Environment, ensure_environment, read_definition

DOCKERFILE = ROOT / "containers/driver.Dockerfile"
ROOT_FOLDERS = {"etc": 0o755, "tmp": 0o1777, "usr": 0o755}
ROOT_LINKS = {"bin": "usr/bin", "lib64": "usr/lib64", "lib": "usr/lib64", "usr/bin/sh": "bash"}


def ensure_image(build: Build, base_image: str | None) -> str:
    """Return the ID of the build's image, and make the image first if need be.

    The build and its environment have the same paths inside the image as outside it.
    """
    base = base_image or read_definition("base").id
    prefix = build.environment.prefix
    owner = f"{os.getuid()}:{os.getgid()}"
    parent_tag = (
        f"sigbench/env-{prefix.name}:{fingerprint(base, _search_path(build.environment), owner)}"
    )
    tag = f"sigbench/{build.folder.name}:{fingerprint(parent_tag, file_digest(DOCKERFILE))}"
    if known := _image_id(tag):
        return known
    with locked(cache_folder("images") / f"{prefix.name}.lock"):
        if not _image_id(parent_tag):
            print(f"Making the image of {prefix.name} (once)", file=sys.stderr)
            _import_environment(build.environment, base_image, parent_tag)
    with locked(cache_folder("images") / f"{build.folder.name}.lock"):
        if not _image_id(tag):
            if build.dockerfile:
                parent_tag = _build_own(build, build.dockerfile, parent_tag, f"{tag}-own")
            arguments = {"BASE": parent_tag, "FOLDER": build.folder, "OWNER": owner}
            docker(
                *("build", "--quiet", "--force-rm", "--network=none", f"--tag={tag}"),
                *(f"--build-arg={name}={value}" for name, value in arguments.items()),
                f"--target={'own' if build.dockerfile else 'driver'}",
                *(f"--file={DOCKERFILE}", str(build.folder)),
            )
    return _image_id(tag)


def _build_own(build: Build, dockerfile: Path, base: str, tag: str) -> str:
    """Build an implementation's own Dockerfile, which may use the network and start from `base`."""
    options = ["--force-rm", f"--tag={tag}", f"--build-arg=BASE={base}", f"--file={dockerfile}"]
    try:
        docker("build", "--quiet", *options, str(dockerfile.parent))
    except MachineError as error:
        log = build.folder / "build.log"
        log.write_text(f"{error}\n")
        name = dockerfile.relative_to(build.folder)
        raise CaseFailure(f"{name} does not build: {str(error).splitlines()[-1]}", log) from None
    return tag


def _search_path(environment: Environment) -> str:
    return f"{environment.prefix}/bin:/usr/local/bin:/usr/bin:/bin"


def _image_id(tag: str) -> str:
    return docker("images", "--quiet", "--no-trunc", tag)


def _import_environment(environment: Environment, base_image: str | None, tag: str) -> None:
    """Make an image of an environment on top of a root file system.

    `docker import` takes in Sage's 2 GB six times faster than a Dockerfile's COPY.
    """
    with tempfile.TemporaryFile() as messages:
        command = ["docker", "import", f"--change=ENV PATH={_search_path(environment)}", "-", tag]
        importer = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=messages, stderr=messages, start_new_session=True
        )
        try:
            with (
                suppress(BrokenPipeError),
                tarfile.open(fileobj=importer.stdin, mode="w|", bufsize=1 << 16) as archive,
            ):
                if base_image:
                    _add_image(archive, base_image, environment.prefix)
                else:
                    _add_bootstrapped_root(archive)
                archive.add(environment.prefix, filter=_without_extras)
            importer.communicate()
        finally:
            # After an error, kill it before its input ends, or half an archive would become the
            # image.
            importer.kill()
        if importer.returncode != 0:
            messages.seek(0)
            raise MachineError(f"docker import failed: {messages.read().decode().strip()}")


def _without_extras(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    return None if member.name.endswith(("/share/doc", "/share/man", "/conda-meta")) else member


def _add_image(archive: tarfile.TarFile, image: str, replaced: Path) -> None:
    """Add an existing image's files to the archive, except those below `replaced`."""
    container = docker("create", image, "true")
    try:
        with (
            subprocess.Popen(["docker", "export", container], stdout=subprocess.PIPE) as exporter,
            tarfile.open(fileobj=exporter.stdout, mode="r|") as exported,
        ):
            for member in exported:
                if not Path("/", member.name).is_relative_to(replaced):
                    content = exported.extractfile(member) if member.isreg() else None
                    archive.addfile(member, content)
    finally:
        docker("rm", container)


def _add_bootstrapped_root(archive: tarfile.TarFile) -> None:
    """Add a minimal root file system to the archive, made from the environment `base`."""
    prefix = ensure_environment("base").prefix
    parts: dict[str, list[Path]] = {
        "usr/bin": sorted(prefix.glob("bin/*")),
        "usr/lib": sorted(prefix.glob("lib/*.so*")),
        "usr/lib64": sorted(prefix.glob("*/sysroot/lib64/*.so*")),
    }
    for name, mode in (ROOT_FOLDERS | dict.fromkeys(parts, 0o755)).items():
        member = tarfile.TarInfo(name)
        member.type, member.mode = tarfile.DIRTYPE, mode
        archive.addfile(member)
    for folder, paths in parts.items():
        for path in paths:
            archive.add(path, f"{folder}/{path.name}")
    for name, target in ROOT_LINKS.items():
        member = tarfile.TarInfo(name)
        member.type, member.linkname = tarfile.SYMTYPE, target
        archive.addfile(member)
