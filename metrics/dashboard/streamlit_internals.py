"""Every use of a name that Streamlit does not document.

They may change in any minor version, so the project is held to one. Before moving to the next, run
tests/test_streamlit_internals.py and the browser tests.
"""

import logging
from typing import NoReturn

from streamlit import net_util, runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import StopException, get_script_run_ctx
from streamlit.runtime.state import SessionState

# A poll that is under way when its job ends is harmless, but Streamlit logs each one.
logging.getLogger("streamlit.runtime.app_session").addFilter(
    lambda record: "does not exist anymore" not in str(record.msg)
)


def session_id() -> str | None:
    """That of the tab whose page is running. None outside a page."""
    context = get_script_run_ctx()
    return context.session_id if context else None


def came_by_back_or_forward() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def is_fragment_run() -> bool:
    """Whether the browser has asked for a fragment alone, and so has drawn the page around it."""
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


def stop_script() -> NoReturn:
    """As st.stop(), which would also drop a click on Cancel that was made while the page ran."""
    raise StopException


def discard_uploads(file_ids: list[str]) -> None:
    """Streamlit would hold its own copies in memory until the session ends."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file_id in file_ids:
            context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def is_connected(session: str) -> bool:
    return runtime.get_instance().is_active_session(session)


def close_if_away(session: str) -> None:
    server = runtime.get_instance()
    info = server._session_mgr.get_session_info(session)
    if info and not server.is_active_session(session):
        server.close_session(session)
        # Streamlit's loop holds on to the last session that it served, even a closed one.
        info.session._session_state = SessionState()


def network_address() -> str | None:
    """This machine's, as others on its network reach it."""
    return net_util.get_internal_ip()


def never_ask_for_the_external_address() -> None:
    """Streamlit would ask an outside service whenever a request comes from an unknown origin.

    Its other call, for the banner, is kept away by browser.serverAddress in config.toml.
    """
    vars(net_util)["get_external_ip"] = lambda: None
