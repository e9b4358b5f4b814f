"""Says what is kept and where, and forgets it on request."""

import streamlit as st

from .. import InputError
from ..human.quota import DAYS_KEPT
from ..reports.markup import message_html, notes_html
from ..scorers.judge.cache import ReplyCache
from ..scorers.judge.outbox import forget_replies
from ..scorers.judge.server import named_server
from ..store.allowance import VISITOR_DAYS, VISITOR_MEGABYTES, bytes_used
from ..store.folder import is_saving
from ..store.score_cache import cache_in_memory, saved_cache
from .host import may_have_missed_the_link
from .identity import forget_studies_and_units
from .saved import RETRY_SECONDS, workspace

_WHAT = "Your text, files, settings and marks"
_ONLY_A_VISITOR = (
    "You are a visitor here. If you started ScoreLens, open the host's link that it printed, "
    "which has your saved work."
)


def own_replies() -> ReplyCache:
    return ReplyCache(workspace().owner, workspace().is_visitor)


def where_files_go() -> str:
    """A true sentence or two, for beside an upload."""
    if workspace().is_visitor:
        return " ".join([_where_visitors_files_go(), *_about_the_judge()])
    if server := named_server():
        return f"Nothing leaves ScoreLens unless you ask the judge at {server.origin}."
    return "Nothing leaves this machine."


def _about_the_judge() -> list[str]:
    server = named_server()
    if not server or (workspace().is_visitor and not server.visitor_requests):
        return []
    return [f"If you ask the judge, the text also goes to {server.destination}."]


def _where_visitors_files_go() -> str:
    if not is_saving():
        return "Files go to the host's computer, which does not save them."
    return f"Files go to the host's computer, and stay there until {VISITOR_DAYS} days after your last visit."


def show_fault() -> None:
    if may_have_missed_the_link():
        st.html(message_html("info", _ONLY_A_VISITOR))
    if fault := workspace().fault:
        rest = "Keep this tab open, and your changes are saved as soon as they can be."
        st.html(message_html("warning", f"Not saved. {fault} {rest}"))
        _try_again()


@st.fragment(run_every=RETRY_SECONDS)
def _try_again() -> None:
    own = workspace()
    own.save()
    own.refresh()
    if not own.fault:
        st.rerun()


def show_what_is_kept() -> None:
    try:
        st.html(notes_html(_account() + _about_the_judge()))
        _offer_to_forget()
    except InputError as error:
        st.html(message_html("error", str(error)))


def _account() -> list[str]:
    own = workspace()
    used = f"{bytes_used(own.database, own.owner) / 1e6:,.1f}"
    if not is_saving():
        where = "the host's computer" if own.is_visitor else "this machine"
        return [f"Nothing is saved. {_WHAT} are in the memory of {where} until ScoreLens stops."]
    if own.is_visitor:
        return [
            f"{_WHAT} are sent to the host's computer and saved there. Other visitors cannot see "
            "them; whoever can read that computer's disk can. A cookie ties them to this browser.",
            f"You use {used} of {VISITOR_MEGABYTES} MB. All is deleted {VISITOR_DAYS} days after "
            f"your last visit, but studies, content units and votes after {DAYS_KEPT} days.",
        ]
    return [
        f"{_WHAT} are saved as they change, on this machine only ({used} MB):",
        str(own.database.path),
    ]


def _offer_to_forget() -> None:
    with st.expander("Forget everything"):
        also = "Also my studies, their answers, my content units and my part in the room"
        with_studies = st.checkbox(also)
        if st.button("Delete it all for good", type="primary"):
            if with_studies:
                forget_studies_and_units()
            forget_replies(own_replies())
            workspace().forget()
            if not workspace().is_visitor:  # last, since work under way adds to it until now
                saved_cache().clear()
                cache_in_memory().clear()
            st.rerun()
