"""What the name of a column or a file says about its contents."""

import re

from .table import Role


def with_plurals(text: str) -> frozenset[str]:
    return frozenset(word + ending for word in text.split() for ending in ("", "s"))


_BY_MAIN_WORD = {
    Role.REFERENCE: with_plurals(
        "reference ref target tgt trg gold golden truth groundtruth expected"
    ),
    Role.OUTPUT: with_plurals(
        "candidate cand hypothesis hypotheses hyp hypo prediction predicted pred output generated "
        "generation mt"
    ),
    Role.SOURCE: with_plurals("source src input prompt context article question mr original"),
    Role.SYSTEM: with_plurals("system sys model engine method"),
}
_BY_LAST_WORD = {
    Role.ID: with_plurals("id idx index key uid uuid guid no nr num number line row # segid"),
    Role.TAG: with_plurals(
        "tag domain category categories genre topic lang language lp split subset type doc docid "
        "difficulty phenomenon group dataset"
    ),
    Role.RATING: with_plurals("score rating judgment judgement grade rank mqm da"),
    Role.IGNORE: with_plurals(
        "note comment remark rater annotator worker date time timestamp url path filename"
    ),
}
_FILLERS = with_plurals(
    "text sentence summary translation caption answer response human ground standard"
)
# Names that mean a reference only when no other column is one.
_FALLBACK_REFERENCES = with_plurals("human label answer highlight abstract caption")


def words_of(name: str) -> list[str]:
    return [
        word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|#|[^\W\d_]+", name)
    ]


def as_part_of_a_name(word: str) -> re.Pattern[str]:
    """Finds "bart" in "BART_score", but not in "barter"."""
    return re.compile(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", re.IGNORECASE)


def role_by_name(name: str) -> Role | None:
    words = words_of(name)
    if len(words) > 5 or not words:
        return None
    if words[0] in _BY_MAIN_WORD[Role.SYSTEM] and words[1:] in ([], ["name"], ["id"]):
        return Role.SYSTEM
    if words in (["units"], ["content", "units"], ["scus"]):
        return Role.UNITS
    for role, known in _BY_LAST_WORD.items():
        # "no" and "line" are ids alone or after "segment", but not in "output_no".
        if words[-1] in known and not (role == Role.ID and words[-1] != "id" and len(words) > 2):
            return role
    telling = [word for word in words if word not in _FILLERS and not word.isdigit()]
    for role in (Role.REFERENCE, Role.SOURCE, Role.OUTPUT):
        others = [word for word in telling if word not in _BY_MAIN_WORD[role]]
        if len(others) < len(telling):
            # ref_A and source_en qualify. no_ref and target_model are systems.
            is_plain = all(len(word) <= 2 and word != "no" for word in others)
            is_expected_output = role == Role.REFERENCE and set(others) <= {"output", "outputs"}
            if is_plain or is_expected_output or role == Role.OUTPUT:
                return role
    return None


def may_name_references(name: str) -> bool:
    return not _FALLBACK_REFERENCES.isdisjoint(words_of(name)[:1])
