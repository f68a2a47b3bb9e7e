"""The ``restudy`` command. Each subcommand imports what it needs, so that ``--help`` is instant."""

import argparse
import math
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from restudy.errors import InputError, RunError

FAILED, REFUSED, INTERRUPTED, BROKEN_PIPE = 1, 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = options.command(options) or 0
        sys.stdout.flush()
        return status
    except (InputError, RunError) as error:
        print(f"restudy: {error}", file=sys.stderr)
        return REFUSED if isinstance(error, InputError) else FAILED
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except KeyboardInterrupt:
        print("restudy: interrupted. The same command takes the work up again.", file=sys.stderr)
        return INTERRUPTED


def _list(options: argparse.Namespace) -> None:
    from restudy.catalog import listing

    print(listing.describe(options.slug) if options.slug else listing.overview())


def _example(options: argparse.Namespace) -> None:
    from restudy.publish.examples import write_example

    print(write_example(options.slug, options.folder))


def _run(options: argparse.Namespace) -> None:
    from restudy.engine.settings import read_settings
    from restudy.publish.jobs import run

    settings = read_settings(options.parameter, options.file)
    print(run(options.slug, settings, options.out, timeout=options.timeout, use_cache=options.cache))


def _sweep(options: argparse.Namespace) -> None:
    from restudy.engine.settings import read_settings
    from restudy.publish.jobs import sweep

    settings = read_settings(options.parameter, options.file)
    how = {"jobs": options.jobs, "scheduler": options.scheduler, "timeout": options.timeout}
    print(sweep(options.slug, settings, options.out, use_cache=options.cache, **how))


def _compare(options: argparse.Namespace) -> None:
    from restudy.engine.comparison import compare

    print(compare(options.folders))


def _build(options: argparse.Namespace) -> None:
    from restudy.publish.book import build

    how = {"jobs": options.jobs, "use_cache": options.cache, "timeout": options.timeout}
    print(f"The book is at {build(options.slugs, options.data, options.out, **how)}")


def _validate(options: argparse.Namespace) -> int:
    from restudy.engine.validation import validate

    report, passed = validate(options.slugs, options.data, update=options.update)
    print(report)
    return 0 if passed else FAILED


def _new(options: argparse.Namespace) -> None:
    from restudy.publish.scaffold import new_chapter

    print("Wrote", *new_chapter(options.slug, options.part), sep="\n  ")


def _cache(options: argparse.Namespace) -> None:
    from restudy.catalog.datasets import dataset_names
    from restudy.engine import cache

    if options.action == "clear":
        cache.clear(dataset_names() if options.data else ())
    print(cache.describe())


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 256:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 to 256, not {text!r}")
    return int(text)


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"must be a number of seconds above 0, not {text!r}")
    return float(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="restudy", description="A book of research papers that you can run."
    )
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(function: object, name: str, about: str) -> argparse.ArgumentParser:
        subparser = subparsers.add_parser(name, help=about, description=about)
        subparser.set_defaults(command=function)
        return subparser

    listing = command(_list, "list", "list the chapters, or one chapter's parameters, inputs and claims")
    listing.add_argument("slug", nargs="?", metavar="SLUG")
    example = command(_example, "example", "write a small working set of input files to start from")
    run = command(_run, "run", "run one chapter, and write its report, record and tables to a folder")
    sweep = command(_sweep, "sweep", "run one chapter over a grid of settings and seeds")
    compare = command(_compare, "compare", "show what differs between run folders")
    compare.add_argument("folders", nargs="+", type=Path, metavar="DIR")
    build = command(_build, "build", "run the chapters and build the book")
    validate = command(_validate, "validate", "check that no result has moved from the recorded run")
    validate.add_argument("--update", action="store_true", help="record anew, and show what moved")
    new = command(_new, "new", "add a chapter to the book, from a working template")
    new.add_argument("--part", required=True, help="the part of the book, such as games")
    cache = command(_cache, "cache", "show or clear the cache")
    cache.add_argument("action", nargs="?", choices=["show", "clear"], default="show")
    cache.add_argument("--data", action="store_true", help="clear downloaded public data too")

    for each in (example, run, sweep, new):
        each.add_argument("slug", metavar="SLUG", help="the chapter, as `restudy list` names it")
    example.add_argument("folder", type=Path, metavar="DIR")
    for each, form in ((run, "NAME=VALUE"), (sweep, "NAME=V1,V2|FIRST..LAST")):
        each.add_argument("-p", "--parameter", action="append", default=[], metavar=form, help="a setting")
        each.add_argument("-f", "--file", type=Path, metavar="FILE.yml", help="settings that -p overrides")
    for each in (build, validate):
        each.add_argument("slugs", nargs="*", metavar="SLUG", help="the chapters to run (default: all)")
        each.add_argument("--data", choices=["embedded", "public"], default="embedded")
    for each, default in ((run, "a new one in runs/"), (sweep, "one in runs/"), (build, "_build")):
        each.add_argument("--out", type=Path, metavar="DIR", help=f"the folder to write (default: {default})")
        each.add_argument("--timeout", type=seconds, metavar="S", help="fail a run after so many seconds")
        each.add_argument("--no-cache", dest="cache", action="store_false", help="run afresh")
    for each in (sweep, build):
        each.add_argument("--jobs", type=_count, metavar="N", help="runs at a time (default: one a core)")
    sweep.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler's workers")
    return parser
