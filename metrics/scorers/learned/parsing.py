"""Dependency parses from spaCy, reduced to what SPICE and MEANT compare."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ...core import progress
from ...core.corpus import Corpus
from ...core.errors import NoScore
from ...core.options import option
from ...store.provenance import version_of
from .cache import BoundedCache
from .catalogue import revision
from .loading import loaded, one_at_a_time

DEFAULT_PARSER = "en_core_web_sm"

Fact = tuple[str, ...]  # an object; an object and its attribute; or subject, relation, object

_ROLE_OF_DEPENDENCY = {
    **dict.fromkeys(["nsubj", "csubj", "agent"], "agent"),
    "dative": "recipient",
    **dict.fromkeys(["dobj", "nsubjpass", "attr", "acomp", "oprd", "ccomp", "xcomp"], "patient"),
    **dict.fromkeys(["prep", "advmod", "npadvmod", "advcl"], "circumstance"),
    "neg": "negation",
}
_THINGS = ("NOUN", "PROPN", "PRON")
_RELATIVE_PRONOUNS = ("WDT", "WP")  # tags


@dataclass(frozen=True)
class Frame:
    """A verb and its semantic roles, which MEANT compares."""

    predicate: str
    roles: dict[str, str]  # the words that fill each role
    coverage: float  # its share of the text's words


@dataclass(frozen=True)
class Parse:
    facts: list[Fact]
    frames: list[Frame]


_PARSES: BoundedCache[str, Parse] = BoundedCache(50_000_000, lambda text, _: 500 + 30 * len(text))


def parser_option() -> str:
    return option(
        DEFAULT_PARSER,
        "spaCy pipeline",
        choices={DEFAULT_PARSER: "English, small"},
        open_ended=True,
    )


def parser_revisions(parser: str) -> list[str]:
    """The checksum of a pipeline's folder, or the version of its package. Empty without either."""
    found = revision(parser) or version_of(parser)
    return [found] if found else []


def parse(parser: str, corpus: Corpus, texts: Sequence[str]) -> list[Parse]:
    if corpus.profile.language != "en":
        raise NoScore("Its rules read English grammar, and this text seems not to be English.")
    return _PARSES.get_all((parser, revision(parser)), texts, loaded(_Parser, parser).parse)


class _Parser:
    def __init__(self, name: str) -> None:
        try:
            with one_at_a_time:
                import spacy

                self._pipeline = spacy.load(name, exclude=["ner"])
        except (ImportError, OSError):
            raise NoScore(
                f"It needs spaCy and its pipeline {name}: pip install spacy, then python -m spacy download {name}."
            ) from None
        self._lock = threading.Lock()

    def parse(self, texts: list[str]) -> list[Parse]:
        parses = []
        for start in range(0, len(texts), 100):
            progress.report("Parsing", start / len(texts))
            on_one_line = [" ".join(text.split()) for text in texts[start : start + 100]]
            with self._lock:
                for tokens in self._pipeline.pipe(on_one_line):
                    parses.append(Parse(list(dict.fromkeys(_facts(tokens))), list(_frames(tokens))))
        return parses


def _children(token: Any, *dependencies: str) -> list[Any]:
    """A token's children in these relations, with whatever 'and' or 'or' joins to them."""
    direct = [child for child in token.children if child.dep_ in dependencies]
    return [each for child in direct for each in (child, *child.conjuncts)]


def _subjects(verb: Any) -> tuple[list[Any], bool]:
    """Return a verb's subjects, and whether it is passive. A verb without any takes its head's."""
    own = _children(verb, "nsubj", "nsubjpass")
    is_passive = bool(_children(verb, "nsubjpass", "auxpass", "agent"))
    if verb.dep_ in ("acl", "relcl") and (not own or own[0].tag_ in _RELATIVE_PRONOUNS):
        return [verb.head], is_passive or (verb.tag_ == "VBN" and verb.dep_ == "acl")
    if not own and verb.dep_ in ("conj", "xcomp", "advcl") and verb.head.pos_ in ("VERB", "AUX"):
        return _subjects(verb.head)[0], is_passive
    return own, is_passive


def _lemma(token: Any) -> str:
    return str(token.lemma_).lower()


def _prepositions(token: Any) -> Iterator[tuple[str, str]]:
    """Yield (preposition, object) for each prepositional phrase on a token."""
    for preposition in _children(token, "prep"):
        for thing in _children(preposition, "pobj"):
            yield _lemma(preposition), _lemma(thing)


def _facts(tokens: Any) -> Iterator[Fact]:
    """Yield SPICE's tuples for a parsed text."""
    for token in tokens:
        is_a_modifier = token.dep_ in ("compound", "poss", "expl")
        if token.pos_ in _THINGS and not is_a_modifier and token.tag_ not in _RELATIVE_PRONOUNS:
            yield from _facts_of_thing(token)
        elif token.pos_ == "VERB" or (token.pos_ == "AUX" and not token.dep_.startswith("aux")):
            yield from _facts_of_verb(token)


def _facts_of_thing(token: Any) -> Iterator[Fact]:
    name = _lemma(token)
    yield (name,)
    for attribute in _children(token, "amod", "nummod", "compound"):
        yield name, _lemma(attribute)
    for owner in _children(token, "poss"):
        yield _lemma(owner), "have", name
    for preposition, thing in _prepositions(token):
        yield name, preposition, thing


def _facts_of_verb(verb: Any) -> Iterator[Fact]:
    subjects, is_passive = _subjects(verb)
    action, objects = _lemma(verb), _children(verb, "dobj")
    doers = [thing for by in _children(verb, "agent") for thing in _children(by, "pobj")]
    for subject in map(_lemma, subjects):
        for attribute in _children(verb, "acomp", "attr"):
            yield subject, _lemma(attribute)
        for preposition, thing in _prepositions(verb):
            yield subject, preposition, thing
        for each in objects:
            yield subject, action, _lemma(each)
        if is_passive:
            for doer in doers:
                yield _lemma(doer), action, subject
        if action != "be" and not objects and not doers:
            yield subject, action


def _frames(tokens: Any) -> Iterator[Frame]:
    words = sum(not token.is_punct for token in tokens)
    for verb in tokens:
        if verb.pos_ not in ("VERB", "AUX") or verb.dep_ in ("aux", "auxpass", "amod"):
            continue
        fillers: dict[str, list[Any]] = {}
        subjects, is_passive = _subjects(verb)
        for child in verb.children:
            role = "modal" if child.tag_ == "MD" else _ROLE_OF_DEPENDENCY.get(child.dep_)
            if role and child.tag_ not in _RELATIVE_PRONOUNS:
                phrase = [each for each in child.subtree if not each.is_punct]
                if child.dep_ == "agent":  # drop the "by" of a passive
                    phrase = [each for each in phrase if each.i != child.i]
                fillers.setdefault(role, []).extend(phrase)
        if subjects:
            fillers.setdefault("patient" if is_passive else "agent", subjects)
        roles = {
            role: " ".join("not" if role == "negation" else each.text for each in filler)
            for role, filler in fillers.items()
            if filler
        }
        yield Frame(_lemma(verb), roles, (1 + sum(map(len, fillers.values()))) / max(1, words))
