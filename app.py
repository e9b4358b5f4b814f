"""The dashboard's navigation. Run it with `streamlit run app.py`."""

import streamlit as st

from ui.human.guest import is_rater


def main() -> None:
    st.set_page_config(page_title="ScoreLens", page_icon="🔎", layout="wide")
    if is_rater():  # someone who came by a study's link sees that study and nothing else
        blank = st.Page(lambda: None, title="ScoreLens", url_path="home", default=True)
        st.navigation([blank, st.Page("pages/rate.py", url_path="rate")], position="hidden").run()
        return
    pages = [
        st.Page("pages/compare.py", title="Compare", default=True),
        st.Page("pages/corpus.py", title="Corpus", url_path="corpus"),
        st.Page("pages/failures.py", title="Failure cases", url_path="failures"),
        st.Page("pages/corpus_size.py", title="Corpus size", url_path="corpus-size"),
        st.Page("pages/agreement.py", title="Agreement", url_path="agreement"),
        st.Page("pages/rate.py", title="Rate", url_path="rate"),
        st.Page("pages/labels.py", title="Labels", url_path="labels"),
        st.Page("pages/guide.py", title="Guide", url_path="guide"),
    ]
    st.navigation(pages, position="top").run()


# With a plain script, a deep link as the server's first request would bypass this file.
app = st.App(main)
