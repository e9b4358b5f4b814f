"""The user's pyramids for the loaded corpus, which the pyramid metric needs on every page."""

from ..human.pyramid_store import saved_pyramids
from ..scorers.pyramid.method import Pyramids, pyramids_in, with_pyramids
from .identity import keeper
from .loaded_corpus import add_units, loaded


def own_pyramids() -> Pyramids:
    """Reads those that are saved, and gives the loaded corpus their units."""
    corpus = loaded().corpus
    pyramids = pyramids_in(corpus) | saved_pyramids(keeper(), corpus, loaded().names)
    add_units(with_pyramids(corpus, pyramids))
    return pyramids
