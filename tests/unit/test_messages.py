import pytest

from sigbench.config.messages import Messages, read_messages
from sigbench.errors import InputError

LINES = ["plain", 'a "quote", and a comma', " café\u2028 "]
TEXT = "\n".join(LINES) + "\n"
QUOTED = "".join('"' + line.replace('"', '""') + '"\r\n' for line in LINES)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("clean.txt", TEXT.encode()),
        ("crlf.txt", TEXT.replace("\n", "\r\n").encode()),
        ("cr.txt", TEXT.replace("\n", "\r").encode()),
        ("marked.txt", TEXT.encode("utf-8-sig")),
        ("utf16.txt", TEXT.encode("utf-16")),
        ("utf16be.txt", ("\ufeff" + TEXT).encode("utf-16-be")),
        ("utf32.txt", TEXT.encode("utf-32")),
        ("blank.txt", ("\n" + TEXT.replace("\n", "\n \n\n")).encode()),
        ("unended.txt", TEXT.rstrip("\n").encode()),
        ("quoted.csv", QUOTED.encode("utf-8-sig")),
        ("excel.csv", f"sep=;\r\n{QUOTED}".encode()),
        ("empty-columns.CSV", QUOTED.replace("\r\n", ",,\r\n").encode()),
    ],
)
def test_a_file_as_people_save_it(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_messages(tmp_path / name) == [line.encode() for line in LINES]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("latin.txt", "one\ncafé\n".encode("latin-1"), "latin.txt:2: not UTF-8"),
        ("unmarked.txt", "one\n".encode("utf-16-le"), "UTF-16 without a byte-order mark"),
        ("quoted.txt", QUOTED.encode(), "every line is quoted"),
        ("wide.csv", b"one\ntwo,2\n", "wide.csv:2: more than one column"),
        ("open.csv", b'"one\n', "unexpected end"),
        ("empty.txt", b"\n\n", "no messages"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_messages(tmp_path / name)


def test_a_folder_holds_messages_as_they_are(tmp_path):
    contents = [b"\xef\xbb\xbfone\r\n", bytes(range(256)), b""]
    for index, content in enumerate(contents):
        (tmp_path / f"{index}.bin").write_bytes(content)
    (tmp_path / ".DS_Store").write_bytes(b"junk")
    assert read_messages(tmp_path) == contents


def test_seeded_messages_repeat_and_differ():
    first, again, other = ([Messages(32, seed)[i] for i in range(50)] for seed in (1, 1, 2))
    assert first == again
    assert len({*first, *other}) == 100
    assert {len(message) for message in first} == {32}
