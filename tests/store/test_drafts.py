from dataclasses import replace

from metrics.dashboard import saved
from metrics.dashboard.pair.drafts import Drafts, SavedDraft


def test_no_edited_text_is_dropped_to_make_room(reopen, monkeypatch):
    def open_tab():
        tab = saved._Tab(reopen())
        monkeypatch.setattr(saved, "of_this_tab", lambda kind: tab)
        return Drafts("compare")

    drafts = open_tab()
    for number in range(60):
        drafts.take_over(replace(drafts.current, candidates=[str(number)]), "a tab")
        drafts.load(drafts.opening)
    saved.workspace().save()
    assert [each.candidates for each in open_tab().edited] == [[str(n)] for n in range(59, -1, -1)]
    assert len(saved.workspace().names(SavedDraft)) == 60 + 20
