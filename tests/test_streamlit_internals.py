"""Streamlit's undocumented names are used in one file, and are there in the version that we allow."""

import inspect
import re
import tomllib
from importlib.metadata import version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version
from streamlit import net_util
from streamlit.runtime import Runtime, app_session
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.runtime.session_manager import SessionManager

ROOT = Path(__file__).parents[1]
# DeltaGenerator is what st.container() is documented to return.
UNDOCUMENTED = re.compile(r"^\s*(?:from streamlit(?!\.delta_generator)\b|import streamlit\.)", re.M)


def test_only_one_file_imports_them():
    files = [ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("metrics/**/*.py")]
    using = [path.name for path in files if UNDOCUMENTED.search(path.read_text("utf-8"))]
    assert using == ["streamlit_internals.py"]


def test_streamlit_is_held_to_the_minor_version_that_is_tested():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"][
        "dependencies"
    ]
    (allowed,) = (
        each.specifier for each in map(Requirement, dependencies) if each.name == "streamlit"
    )
    tested = Version(version("streamlit"))
    assert tested in allowed
    assert f"{tested.major}.{tested.minor + 1}.0" not in allowed


def test_the_names_that_are_reached_only_at_run_time_exist():
    context = inspect.getsource(ScriptRunContext)
    for name in (
        "session_id",
        "is_history_navigation",
        "fragment_ids_this_run",
        "uploaded_file_mgr",
    ):
        assert name in context
    assert callable(MemoryUploadedFileManager.remove_file)
    assert callable(SessionManager.get_session_info)
    assert callable(Runtime.is_active_session) and callable(Runtime.close_session)
    assert "self._session_mgr =" in inspect.getsource(Runtime)
    assert "self._session_state =" in inspect.getsource(app_session)
    assert "does not exist anymore" in inspect.getsource(app_session)
    assert callable(net_util.get_external_ip) and callable(net_util.get_internal_ip)
