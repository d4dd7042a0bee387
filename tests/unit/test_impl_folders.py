"""Groups of implementations, and the declared order of defaults and peers."""

import pytest

from sigbench.config.cases import Catalogue
from sigbench.errors import InputError
from sigbench.paths import ROOT
from support import write


def offer(project, folder, entry="{}"):
    name = folder.rpartition("/")[2]
    write(
        project / f"impls/{folder}/impl.yaml", f"name: {name}\nlanguage: c\nschemes: {{s: {entry}}}"
    )


def peers(project):
    catalogue = Catalogue.of(project)
    return [peer.implementation.name for peer in catalogue.peers(catalogue.case("s"))]


def test_peers_follow_the_declared_order_and_a_newcomer_comes_last(tmp_path):
    offer(tmp_path, "main", "{title: S, implementations: [main, zed, mid]}")
    offer(tmp_path, "mid")
    offer(tmp_path, "zed")
    assert peers(tmp_path) == ["zed", "mid"]
    offer(tmp_path, "aaa")
    assert peers(tmp_path) == ["zed", "mid", "aaa"]


def test_the_default_for_a_parameter_that_the_definition_lacks_is_the_first_declared(tmp_path):
    offer(tmp_path, "main", "{title: S, implementations: [main, zed, mid]}")
    for name in ("mid", "zed"):
        offer(tmp_path, name, "{parameters: {n: {default: 1, choices: [1, 2]}}}")
    assert Catalogue.of(tmp_path).case("s:n=2").name == "s:n=2@zed"


def test_every_built_in_scheme_with_rivals_declares_them_all():
    shared = {name: offers for name, offers in Catalogue.of(ROOT).offers.items() if offers[1:]}
    assert "ed25519" in shared
    for name, offers in shared.items():
        assert offers[0].schemes[name].implementations == [offer.name for offer in offers]


def test_moving_into_a_group_keeps_the_sources_and_their_hash(tmp_path):
    found = []
    for project, group in ((tmp_path / "flat", ""), (tmp_path / "grouped", "a/b/")):
        manifest = "name: x\nlanguage: c\nuses: [shared]\nschemes: {s: {title: S}}"
        write(project / f"impls/{group}x/impl.yaml", manifest)
        write(project / f"impls/{group}lib/shared/shared.h", "int shared;")
        found.append(Catalogue.of(project).case("s").implementation)
    assert "lib/shared/shared.h" in found[1].sources
    assert found[0].source_hash == found[1].source_hash


def test_two_folders_of_one_name_are_refused(tmp_path):
    offer(tmp_path, "a/x", "{title: S}")
    offer(tmp_path, "b/x")
    with pytest.raises(InputError, match=r"a/x and .*b/x have the same name"):
        Catalogue.of(tmp_path)


def test_a_folder_that_is_neither_is_named_even_if_it_links_to_itself(tmp_path):
    offer(tmp_path, "group/x", "{title: S}")
    (write(tmp_path / "impls/group/stray/a.c", "").parent / "loop").symlink_to(".")
    with pytest.raises(InputError, match=r"group/stray: an implementation's folder needs an impl"):
        Catalogue.of(tmp_path)
