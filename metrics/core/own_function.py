"""A function of the user's, which is handed the texts that its parameters name."""

import hashlib
import inspect
from collections.abc import Callable, Sequence
from typing import Any

from .errors import InputError, NoScore

_PARAMETERS = ("output", "reference", "references", "source")
_SYNONYMS = {"candidate": "output", "prediction": "output", "hypothesis": "output"}


class OwnFunction:
    def __init__(self, function: Callable[..., Any], name: str = "") -> None:
        self._function = function
        self.id: str = getattr(function, "__name__", "")
        if not self.id.isidentifier():
            raise InputError("A scorer or finder must be a function with a name, made with def.")
        self.name = name or self.id.replace("_", " ").strip().capitalize()
        self.about = " ".join((inspect.getdoc(function) or f"Your function {self.id}.").split())
        self._takes: dict[str, str] = {}
        for parameter in inspect.signature(function).parameters.values():
            meaning = _SYNONYMS.get(parameter.name, parameter.name)
            if meaning in _PARAMETERS:
                self._takes[parameter.name] = meaning
            elif parameter.default is parameter.empty:
                raise InputError(
                    f"{self.id} takes {parameter.name!r}, but can be given only {', '.join(_PARAMETERS)}."
                )

    def takes(self, *meanings: str) -> bool:
        return any(meaning in self._takes.values() for meaning in meanings)

    @property
    def digest(self) -> str:
        """Changes with the function's code, so that a signature tells its versions apart."""
        try:
            code = inspect.getsource(self._function)
        except (OSError, TypeError):  # typed at a prompt
            code = repr(getattr(getattr(self._function, "__code__", None), "co_code", self.id))
        return hashlib.sha256(code.encode()).hexdigest()[:8]

    def results(
        self, output: str, references: Sequence[str], source: str, read: Callable[[Any], Any]
    ) -> list[Any]:
        """What `read` makes of each call: one for each reference if it takes `reference`, else one.

        Whatever the function raises becomes a NoScore, so that nothing else is spoilt.
        """
        texts = {"output": output, "references": list(references), "source": source}
        results = []
        for reference in references if self.takes("reference") else [""]:
            given = texts | {"reference": reference}
            try:
                results.append(
                    read(self._function(**{n: given[m] for n, m in self._takes.items()}))
                )
            except (Exception, SystemExit) as error:
                cause = str(error).strip().partition("\n")[0].rstrip(".")[:200]
                raise NoScore(f"{self.id} raised {type(error).__name__}: {cause}.") from error
        return results
