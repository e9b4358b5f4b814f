"""Fool the metric for one player, whose sentences are saved with the rest of their work."""

from dataclasses import dataclass, field
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from ... import Corpus, InputError
from ...core.measurement import Measurement
from ...reports.sheet import Heading, Sheet, Value
from ...room.game import (
    AIMS,
    METRIC_IDS,
    MOST_CHARACTERS,
    TASKS,
    Game,
    GameEntry,
    board,
)
from ...scorers.engine import measure
from ...scorers.registry import METRICS
from ...store.documents import Document
from .. import jobs
from ..address import asked_address, publish
from ..frame import control_row, enter_submits, notes, row, say
from ..network import shareable_url
from ..saved import chosen, saved
from ..scoring import ask_to_download, without_unapproved
from ..settings import general_settings
from ..tables import export_menu
from ..widgets import Field, choose, choose_view, text_box
from ..working_view import show_working
from .boards import case_dialog, figure, picked_entry, show_boards
from .screen import faults_shown, screen, texts_html

_STARTERS = (  # model-written
    "The last train to the coast leaves before midnight.",
    "You should take two tablets a day with plenty of water.",
    "The home team won the final after a late goal.",
    "Anna lent her brother the money to buy a house.",
    "The museum is closed on Mondays and free for children.",
)
_MOST_SENTENCES = 60  # for one reference


@dataclass(frozen=True)
class Sentence:
    reference: str
    aim: str
    text: str


@dataclass
class OwnSentences(Document):
    """Without scores, so that another metric can judge the same sentences."""

    stored_as = "game sentences"
    sentences: list[Sentence] = field(default_factory=list)

    def about(self, reference: str) -> list[Sentence]:
        return [each for each in self.sentences if each.reference == reference]


@dataclass
class GameChoices(Document):
    stored_as = "game"
    reference: str = _STARTERS[0]
    metric: str = ""
    aim: str = ""
    text: str = ""


def follow_homework_link() -> bool:
    """Whether the user has come by ?fool=METRIC&reference=TEXT. If so, that game is set up."""
    asked, choices = asked_address(), chosen(GameChoices)
    if "fool" not in asked:
        return False
    choices.metric = asked["fool"]
    choices.reference = asked.get("reference") or choices.reference
    publish(fool=None, reference=None)
    return True


def play_alone() -> Game | None:
    """Returns the game on show, once its metric has proved able to score."""
    choices = chosen(GameChoices)
    with row():
        with st.container(key="game-reference"):
            screen(texts_html([("Reference", choices.reference)]), "own reference")
        st.button("Another", on_click=_next_reference)
        # Drawn only while open: a closed menu's box would report its old text as a change.
        menu = st.popover("Type your own", key="reference menu", on_change="rerun")
        place = menu.container(width=520, height=90, border=False)
        if menu.open:
            with place:
                text_box("Reference", Field(choices, "reference"), max_chars=MOST_CHARACTERS)
        metric_id = choose(
            "Metric to fool", METRIC_IDS, Field(choices, "metric"), width=190,
            format_func=lambda name: f"Fool {METRICS[name].card.name}", label_visibility="collapsed",
        )  # fmt: skip
    try:
        game = Game.of(choices.reference, metric_id, general_settings().values)
    except InputError as error:
        say("error", str(error))
        return None
    sentences = saved(OwnSentences).about(game.reference)
    texts = {str(at): [each.text] for at, each in enumerate(sentences)}
    corpus = Corpus(texts | {"reference": [game.reference]}, [game.reference])
    if not without_unapproved(corpus, [game.metric]):
        ask_to_download(corpus, [game.metric], "game")
        return None
    trial = _show_entry_form(game)
    with st.container():
        measurement = _measured("own entries", game, corpus)
    if measurement is None:
        return None
    scores = measurement.scores.tolist()
    entries = [
        GameEntry(str(at), each.aim, each.text, scores[at]) for at, each in enumerate(sentences)
    ]
    show_boards(entries, "own boards", "Your sentences are ranked here.")
    with row():
        _link_menu(game)
        if entries:
            export_menu(partial(_sheet, game, entries, measurement.signature), "fool-the-metric")
            notes("Click a sentence to save it as a failure case, or to take it off.")
    if trial:
        with st.expander("Why your sentence gets this score"):
            show_working("game", trial, 0, list(trial.corpus.systems))
    if entry := picked_entry():
        case_dialog(entry, game.reference, partial(_remove, game))
    return game


def _show_entry_form(game: Game) -> Measurement | None:
    """Returns the measurement of the sentence that is being typed."""
    choices = chosen(GameChoices)
    with row():
        aim = choose_view(list(AIMS), Field(choices, "aim"), "Aim", format_func=AIMS.__getitem__)
        notes(TASKS[aim])
    with enter_submits("game"), control_row():
        text = text_box(
            "Your sentence", Field(choices, "text"), max_chars=MOST_CHARACTERS, live=True
        )
        score_place = st.container(width=190)
        is_adding = st.button("Add to the board", type="primary")
    with st.container():
        if is_adding:
            with faults_shown():
                _add(game, Sentence(game.reference, aim, game.checked_entry(aim, text)))
                choices.text = ""
                st.rerun()
    with score_place:
        trial = None
        if text.strip():
            trial = _measured("trial", game, Corpus({"Your sentence": [text]}, [game.reference]))
        score = figure(float(trial.scores[0])) if trial else "–"
        say("answer", f"{game.metric.label}: " + score)
    return trial


def _link_menu(game: Game) -> None:
    query = urlencode({"fool": game.metric_id, "reference": game.reference})
    with st.popover("Set as homework"), st.container(width=420):
        st.code(f"{shareable_url()}?{query}", language=None, wrap_lines=True)
        notes("This link opens the same reference and metric. Students hand in their Export.")


def _measured(slot: str, game: Game, corpus: Corpus) -> Measurement | None:
    metric = game.metric
    result = jobs.result_of(slot, (corpus.fingerprint, metric), partial(measure, corpus, [metric]))
    if result is None:
        return None
    measurement = result[game.metric_id]
    if measurement.reason:
        say("error", measurement.reason)
        return None
    return measurement


def _add(game: Game, sentence: Sentence) -> None:
    own = saved(OwnSentences)
    if sentence in own.sentences:
        raise InputError("That sentence is on the board already.")
    if len(own.about(game.reference)) >= _MOST_SENTENCES:
        raise InputError(f"The boards hold {_MOST_SENTENCES} sentences. Take one off first.")
    own.sentences.append(sentence)


def _remove(game: Game, entry: GameEntry) -> None:
    own, unwanted = saved(OwnSentences), Sentence(game.reference, entry.aim, entry.text)
    own.sentences = [each for each in own.sentences if each != unwanted]


def _next_reference() -> None:
    """Goes round the starters, and the user's own references that have sentences."""
    choices = chosen(GameChoices)
    known = list(dict.fromkeys([*_STARTERS, *(s.reference for s in saved(OwnSentences).sentences)]))
    at = known.index(choices.reference) if choices.reference in known else -1
    choices.reference = known[(at + 1) % len(known)]


def _sheet(game: Game, entries: list[GameEntry], signature: str) -> Sheet:
    headings = [
        *map(Heading, ["Reference", "Aim", "Sentence"]),
        Heading(game.metric.label, "fraction"),
    ]
    rows: list[list[Value]] = [
        [game.reference, title, entry.text, entry.score]
        for aim, title in AIMS.items()
        for _, entry in board(entries, aim)
    ]
    return Sheet("Fool the metric", headings, rows, [signature])
