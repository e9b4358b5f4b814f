def is_rater() -> bool:
    return False
