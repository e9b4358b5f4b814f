from types import SimpleNamespace

from metrics.dashboard import memory
from metrics.dashboard.state import Cache, caches_by_session


def test_only_a_tab_that_stays_away_loses_what_it_derived(monkeypatch):
    names = "open", "closed", "closed and heavy", "returned"
    caches = {name: Cache({"corpus": (None, name)}, is_heavy=name != "closed") for name in names}
    caches_by_session.update(caches)
    loop = SimpleNamespace(call_soon_threadsafe=lambda work, session: work(session))
    last_seen, ended = {}, []
    monkeypatch.setattr(memory, "close_if_away", ended.append)
    for second, active in [(0, {"open"}), (10, {"open", "returned"}), (20, {"open"})]:
        monkeypatch.setattr(memory, "is_connected", active.__contains__)
        monkeypatch.setattr(memory.time, "monotonic", lambda second=second: second)
        last_seen = memory._empty_closed_tabs(last_seen, loop)
    assert [name for name, cache in caches.items() if cache.entries] == ["open", "returned"]
    assert ended == ["closed and heavy"]
