"""The dashboard's navigation. Run it with `streamlit run app.py`."""

import streamlit as st


def main() -> None:
    st.set_page_config(page_title="ScoreLens", page_icon="🔎", layout="wide")
    pages = [
        st.Page("pages/compare.py", title="Compare", default=True),
        st.Page("pages/corpus.py", title="Corpus", url_path="corpus"),
        st.Page("pages/failures.py", title="Failure cases", url_path="failures"),
        st.Page("pages/corpus_size.py", title="Corpus size", url_path="corpus-size"),
    ]
    st.navigation(pages, position="top").run()


# With a plain script, a deep link as the server's first request would bypass this file.
app = st.App(main)
