"""Command line: remake the named corpora, or all of them."""

import argparse
import importlib
import logging

from .corpus import write_corpus

NAMES = ("translation", "interiors", "summaries", "dialogue")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m samples.make", description="Remake the bundled sample corpora."
    )
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)} (default: all)"
    )
    names: list[str] = parser.parse_args().names or list(NAMES)
    for name in names:
        if name not in NAMES:
            parser.error(f"unknown sample {name!r}; choose from {', '.join(NAMES)}")

    # Imported late so that --help and a mistyped name answer at once.
    import torch

    # The thread count changes the order of floating-point sums, and so can change an output.
    torch.set_num_threads(1)
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    log = logging.getLogger(__package__)
    log.setLevel(logging.INFO)
    for name in names:
        segments = importlib.import_module(f".{name}", __package__).build()
        log.info("wrote %d segments to %s", len(segments), write_corpus(name, segments))


if __name__ == "__main__":
    main()
