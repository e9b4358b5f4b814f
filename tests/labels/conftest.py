import warnings

import pytest

from metrics.core.file import File
from metrics.core.read_spec import FileSpec
from metrics.labels.assembly import assemble
from metrics.labels.columns import assign_uses
from metrics.labels.reading import read_labels
from metrics.labels.recognition import recognise


@pytest.fixture(autouse=True)
def no_warnings():
    """A warning from scikit-learn or NumPy would end up in the user's log."""
    with warnings.catch_warnings():
        for category in (UserWarning, RuntimeWarning, SyntaxWarning):
            warnings.simplefilter("error", category)
        yield


@pytest.fixture(scope="session")
def read():
    """Files, given as {name: content}, to a Labelling."""

    def labelling(files, task=None, field="upos", **how):
        encoded = {
            n: data if isinstance(data, bytes) else data.encode() for n, data in files.items()
        }
        given = [(File(*each), None) for each in encoded.items()]
        table, _ = read_labels(given, FileSpec(**how), field)
        uses = assign_uses(table)
        return assemble(table, uses, task or recognise(table, uses))

    return labelling
