"""The `keeper` command. Each subcommand imports what it needs, and only playing imports the UI."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from keeper_tui.engine.errors import Refusal
from keeper_tui.engine.text import printable, tidy
from keeper_tui.rules import SYSTEMS, system_named

if TYPE_CHECKING:
    from keeper_tui.ui.desk import Desk

_FILE = click.Path(path_type=Path, readable=False)
_SYSTEMS = " or ".join(", ".join(SYSTEMS).rsplit(", ", 1))


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(printable(str(refusal))) from None


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="keeper-tui")
@click.pass_context
def main(context: click.Context) -> None:
    """A sanity tracker for the table. Without a command, opens the last campaign or the start screen."""
    if context.invoked_subcommand is None:
        _run(_resume)


@main.command()
@click.argument("file", type=_FILE)
def play(file: Path) -> None:
    """Open a campaign."""
    _run(lambda desk: desk.open(file), rescuing=file)


@main.command(epilog=f"SYSTEM is {_SYSTEMS}.")
@click.argument("system", default="trail-merged")
def demo(system: str) -> None:
    """Play a scratch copy of a sample, in mid-story."""
    _run(lambda desk: desk.open_sample(system))


@main.command()
@click.argument("file", type=_FILE)
def watch(file: Path) -> None:
    """Show the players' view, following the file."""

    def follow(desk: "Desk") -> None:
        from keeper_tui.ui.views.players import WatchView

        desk.show(WatchView(desk, file))

    _run(follow)


@main.command()
@click.argument("file", type=_FILE)
@click.option("--system", required=True, metavar="SYSTEM", help=f"{_SYSTEMS}.")
@click.option("--party", type=_FILE, metavar="FILE.csv", help="The characters, from a spreadsheet.")
@click.option("--set", "assignments", multiple=True, metavar="NAME=VALUE", help="A campaign setting. Can be repeated.")
def new(file: Path, system: str, party: Path | None, assignments: tuple[str, ...]) -> None:
    """Create a campaign. Never overwrites a file."""
    from keeper_tui.engine.prompts import NAME_LIMIT, read_assignments
    from keeper_tui.storage.imports import create_from_party_file

    rules = system_named(system)
    settings = read_assignments(rules.settings, assignments)
    if warning := create_from_party_file(file, rules, tidy(file.stem)[:NAME_LIMIT], settings, party):
        click.echo(f"Warning: {warning}", err=True)
    _print(printable(f"Created {file}. Open it with: keeper play {file}"))


@main.command()
@click.argument("file", type=_FILE)
@click.option("--json", "as_json", is_flag=True, help="For programs.")
def show(file: Path, as_json: bool) -> None:
    """Print the party and what is owed."""
    from keeper_tui import reports
    from keeper_tui.storage.campaign import Campaign

    journal = Campaign(file).journal
    _print(reports.as_json(reports.campaign_record(journal)) if as_json else reports.campaign_text(journal))


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("query", nargs=-1)
@click.option("--system", default="trail-merged", metavar="SYSTEM", help=f"{_SYSTEMS}.")
@click.option("--json", "as_json", is_flag=True, help="For programs.")
def lookup(query: tuple[str, ...], system: str, as_json: bool) -> None:
    """Find rows of the table, best first."""
    from keeper_tui import reports

    if unknown := [word for word in query if word.startswith("--")]:
        raise click.NoSuchOption(unknown[0])
    rows = reports.lookup_records(system_named(system), " ".join(query))
    _print(reports.as_json(rows) if as_json else reports.lookup_text(rows))


@main.command()
@click.argument("file", type=_FILE)
@click.option("--session", type=int, help="The game session to tell. By default, the last.")
def recap(file: Path, session: int | None) -> None:
    """Print a game session in Markdown."""
    from keeper_tui.storage.campaign import Campaign
    from keeper_tui.storage.recap import recap as tell

    _print(tell(Campaign(file).journal, session).rstrip())


def _print(text: str) -> None:
    # As bytes, so that a pipe gets UTF-8 whatever the system's code page.
    click.echo(text if sys.stdout.isatty() else text.encode())


def _resume(desk: "Desk") -> None:
    recent = desk.preferences.campaigns()
    if recent:
        desk.attempt(lambda: desk.open(recent[0]))
    if not desk.campaign:
        from keeper_tui.ui.views.campaigns import StartView, open_or_offer_backups

        desk.show(StartView(desk))
        if recent:
            desk.attempt(lambda: open_or_offer_backups(desk, recent[0]))


def _run(prepare: Callable[["Desk"], object], rescuing: Path | None = None) -> None:
    os.environ.setdefault("ESCDELAY", "25")  # ms that Textual waits for more after an Escape; its own is 100
    gc.disable()  # the app switches it on again after its first frame
    from keeper_tui.storage.layout import Unreadable
    from keeper_tui.ui.app import KeeperApp
    from keeper_tui.ui.desk import Desk

    desk, damage = Desk(), None
    try:
        try:
            prepare(desk)
        except Unreadable as unreadable:
            if not (rescuing and sys.stdin.isatty()):
                raise
            from keeper_tui.ui.views.campaigns import StartView, open_or_offer_backups

            damage = unreadable
            desk.show(StartView(desk))
            open_or_offer_backups(desk, rescuing)
        if not sys.stdin.isatty():
            raise Refusal("The app needs a terminal; `keeper show` and `keeper recap` work without one")
        app = KeeperApp(desk)
        app.run()
        if damage and not desk.campaign:
            raise damage
    finally:
        desk.close()
    sys.exit(app.return_code)
