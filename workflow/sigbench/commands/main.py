"""The sigbench command, and its exit statuses."""

import io
import sys

import click

from ..errors import MachineError, SigbenchError, explain, unknown
from ..interrupts import INTERRUPTED, listen_for_interrupts
from .bench import bench
from .bundle.command import bundle, reproduce
from .check import check
from .combine import combine
from .compare.command import accept, compare, nightly
from .completion import completion
from .doctor import doctor
from .init.command import init, run
from .keys.signing import keygen, sign, update
from .keys.verifying import verify
from .listing import list_schemes
from .recommend.command import recommend
from .report import report


class Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and not args[0].startswith("-"):
            ctx.fail(unknown("command", args[0], self.commands))
        return super().resolve_command(ctx, args)


@click.group(
    cls=Commands,
    commands=[
        list_schemes,
        check,
        bench,
        keygen,
        sign,
        verify,
        update,
        recommend,
        report,
        combine,
        compare,
        nightly,
        accept,
        init,
        run,
        bundle,
        reproduce,
        doctor,
        completion,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="sigbench")
def sigbench() -> None:
    """Check, time and use signature schemes.

    A CASE is a scheme, with parameters and an implementation where the defaults will not do:
    ed25519, or ecdsa:curve=p384@openssl. `sigbench list` shows them all.

    The exit status is 0 for success, 1 for an invalid signature, a failed check or a regression,
    2 for wrong input, and 3 for a fault of the machine or its tools.
    """


def main() -> None:
    listen_for_interrupts()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every locale has µ and ×.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = sigbench.main(prog_name="sigbench", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except click.Abort:
        status = INTERRUPTED
    except SigbenchError as error:
        click.echo(f"sigbench: {error}", err=True)
        status = error.exit_status
    except OSError as error:
        click.echo(f"sigbench: {explain(error)}", err=True)
        status = MachineError.exit_status
    sys.exit(status or 0)
