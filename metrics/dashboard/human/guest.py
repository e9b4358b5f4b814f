"""Tells a rater who came by a study's link from everyone else. app.py asks before every page."""

import streamlit as st

INVITATION = "study"  # the query parameter


def is_rater() -> bool:
    return INVITATION in st.query_params
