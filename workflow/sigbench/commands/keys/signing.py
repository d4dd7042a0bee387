"""The commands `sigbench keygen`, `sign` and `update`."""

from pathlib import Path

import click

from ...config.cases import Case
from ...config.messages import read_messages
from ...drivers.driver import Outcome
from ...errors import InputError
from ...units import counted
from ..options import (
    PATH,
    batch_options,
    case_argument,
    cases_argument,
    runtime_option,
    timeout_option,
)
from .batches import PARTS, SIGNATURES, as_lines, pair_up
from .key_files import PRIVATE, PUBLIC, StoredKey, armour
from .key_users import KeyUser, key_user
from .passphrases import passphrase_option, read_passphrase
from .user_files import (
    Output,
    check_outputs,
    check_writable,
    locked_key_file,
    read_input,
    read_keys,
    replace_key,
    write_outputs,
)


@click.command()
@cases_argument
@click.option("--out", "prefix", required=True, metavar="PREFIX", help="Where the keys go.")
@click.option(
    "--count",
    type=click.IntRange(1, 100_000),
    default=1,
    help="How many keys to make for each case.",
)
@click.option("--force", is_flag=True, help="Replace keys that exist.")
@passphrase_option
@runtime_option
@timeout_option
def keygen(
    written: tuple[str, ...],
    prefix: str,
    count: int,
    force: bool,
    passphrase_source: str | None,
    **options: object,
) -> None:
    """Make a key pair: PREFIX.key, which only you can read, and PREFIX.pub.

    Several cases, or a count, put a batch of keys into the same two files.
    """
    secret, public = Path(f"{prefix}.key"), Path(f"{prefix}.pub")
    secrets, publics = [], []
    with key_user(options) as user:
        cases = [user.case(text, "keygen") for text in written]
        for path in (secret, public):
            check_writable(path)
            if path.exists() and not force:
                raise InputError(f"{path} exists; --force replaces it")
        passphrase = read_passphrase(passphrase_source, new=True)
        for case in cases:
            for _ in range(count):
                user.warn(case)
                made = user.perform(case, "keygen", {}, case)
                secrets.append(armour(case, PRIVATE, made["secret_key"], passphrase))
                publics.append(armour(case, PUBLIC, made["public_key"]))
    outputs = [Output(secret, b"".join(secrets), 0o600), Output(public, b"".join(publics))]
    write_outputs(outputs, replace=force)
    click.echo(f"Wrote {secret} and {public}", err=True)


@click.command()
@case_argument
@click.option("--key", type=PATH, required=True, help="The private key.")
@click.option("--in", "source", type=PATH, required=True, help="The message; - for standard input.")
@click.option("--out", type=PATH, required=True, help="The signature; - for standard output.")
@click.option(
    "--rest",
    type=PATH,
    help="With message recovery: where to write the part of the message that is not recovered.",
)
@batch_options
@passphrase_option
@runtime_option
@timeout_option
def sign(
    written: str,
    key: Path,
    source: Path,
    out: Path,
    rest: Path | None,
    batch: bool,
    paired: bool,
    passphrase_source: str | None,
    **options: object,
) -> None:
    """Sign a file. A key that changes with use is saved before the signature is written."""
    batch |= paired
    signatures, parts, saved, changed = [], [], [], False
    with key_user(options) as user:
        user.case(written, "sign")
        check_outputs([out, rest], inputs=(key, source))
        messages = read_messages(source) if batch else [read_input(source)]
        passphrase = read_passphrase(passphrase_source)
        with locked_key_file(key) as content:
            keys = read_keys(PRIVATE, content, key, batch=batch, passphrase=passphrase)
            messages_by_key = pair_up(len(keys), len(messages), paired=paired)
            for stored, numbers in zip(keys, messages_by_key, strict=True):
                case, secret = user.case_of(written, stored, "secret"), stored.body
                user.warn(case)
                for message in (messages[number] for number in numbers):
                    inputs = {"secret_key": secret, "message": message}
                    signed = user.perform(case, "sign", inputs, stored.name)
                    signatures.append(signed["signature"])
                    parts.append(signed.fields.get("message", message))
                    secret = signed.fields.get("secret_key", secret)
                saved.append(armour(case, PRIVATE, secret, stored.passphrase))
                changed |= secret != stored.body
            if changed:
                replace_key(key, b"".join(saved))
    outputs = [Output(out, as_lines(SIGNATURES, signatures) if batch else signatures[0])]
    if rest:
        outputs.append(Output(rest, as_lines(PARTS, parts) if batch else parts[0]))
    write_outputs(outputs)
    if batch:
        click.echo(f"Wrote {counted(len(signatures), 'signature')} to {out}", err=True)
    elif signed.period is not None:
        click.echo(f"Signed for period {signed.period}", err=True)


@click.command()
@case_argument
@click.option("--key", type=PATH, required=True, help="The private key, which is replaced.")
@click.option(
    "--to",
    "target",
    type=click.IntRange(0),
    metavar="PERIOD",
    help="The period to move to.  [default: the next]",
)
@click.option("--batch", is_flag=True, help="Update every key in the key file.")
@passphrase_option
@runtime_option
@timeout_option
def update(
    written: str,
    key: Path,
    target: int | None,
    batch: bool,
    passphrase_source: str | None,
    **options: object,
) -> None:
    """Move a forward-secure key to a later period, and print the period. This cannot be undone."""
    saved, periods = [], []
    with key_user(options) as user:
        if "update" not in user.catalogue.case(written).scheme.operations:
            raise InputError(f"the keys of {written} have no periods, and so no update")
        passphrase = read_passphrase(passphrase_source)
        with locked_key_file(key) as content:
            for stored in read_keys(PRIVATE, content, key, batch=batch, passphrase=passphrase):
                case = user.case_of(written, stored, "secret")
                updated = _updated(user, case, stored, target)
                saved.append(armour(case, PRIVATE, updated["secret_key"], stored.passphrase))
                periods.append(updated.period)
            replace_key(key, b"".join(saved))
    for period in periods:
        click.echo(f"period {period}" if period is not None else "updated")


def _updated(user: KeyUser, case: Case, stored: StoredKey, target: int | None) -> Outcome:
    """Update a key once, or as often as it takes to reach the period `target`."""
    first = "update" if target is None else "load_secret"
    state = user.perform(case, first, {"secret_key": stored.body}, stored.name)
    while target is not None and state.period != target:
        if state.period is None:
            raise InputError(f"the driver of {case} does not say a key's period, which --to needs")
        if state.period > target:
            raise InputError(
                f"{stored.name} is in period {state.period}, and cannot go back to {target}"
            )
        subject = f"{stored.name} is unchanged, as it cannot go beyond period {state.period}"
        state = user.perform(case, "update", {"secret_key": state["secret_key"]}, subject)
    return state
