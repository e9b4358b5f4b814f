"""Right outputs that differ from their reference, beside wrong ones. All are model-written."""

import pytest
from findings.test_kinds import kinds_in

RUSSIAN = "Об этом в понедельник заявил журналистам губернатор Евгений Щукин."
CHINESE = "有关部门表示，这座新的大桥将在明年春天正式向公众开放。"
CZECH = "Ministr včera jednal v Olomouci se zástupci ČSSD o novém zákonu o školách."
ITALIAN = "La Lega Nord ha chiesto ieri al governo di rinviare il voto sulla nuova legge."
GERMAN = "Die Brücke wurde im Jahr 1931 eröffnet und kostete damals 880 Tsd. Mark."


@pytest.mark.parametrize(
    ("source", "sentence", "theirs", "right", "wrong"),
    [
        (RUSSIAN, "Governor {} said so on Monday.", "Yevgeny Shchukin", "Evgenii Sukin", "Boris Orlov"),
        (CHINESE, "The bridge, says Mr {}, opens in the spring.", "Khachaturyan", "Hachatourjann", "Petrosyan"),
        (CHINESE, "The bridge, says the {}, opens in the spring.", "Transport Bureau", "Traffic Department", "Vatican"),
        (CHINESE, "The bridge to Wuhan {} opens in the spring.", "Railway Station", "Train Terminal", None),
        (CHINESE, "The bridge from 200 {} opens in the spring.", "BCE", "BC", None),
        (CHINESE, "The bridge to {} opens in the spring.", "China", "the PRC", "Japan"),
        (CZECH, "The minister held talks in {} yesterday.", "Moravia", "Olomouc", "Vienna"),
        (CZECH, "The minister met the {} yesterday.", "ČSSD", "Labour Movement", "KDU"),
        (ITALIAN, "Yesterday the {} asked for a later vote.", "Lega Nord", "Upper Country Alliance", "Verdi"),
    ],
)  # fmt: skip
def test_a_translation_may_give_a_name_its_own_way(source, sentence, theirs, right, wrong):
    reference = sentence.format(theirs)
    assert kinds_in(sentence.format(right), reference, source) == []
    if wrong:
        assert kinds_in(sentence.format(wrong), reference, source) == ["name"]


def test_a_name_that_is_also_a_word_is_found_at_the_start_of_a_sentence():
    assert kinds_in("Okafor signed the treaty today.", "Bush signed the treaty today.") == ["name"]


def test_a_place_is_not_held_to_a_month():
    assert kinds_in("Under the Australian government, it ended in 1975.", "16 August 1975") == []


@pytest.mark.parametrize(
    ("reference", "output", "kinds"),
    [
        ("The bridge opened in 1913.", "The bridge opened in 1931.", []),
        ("The bridge opened in 1931.", "The bridge opened in 1913.", ["number"]),
        ("The bridge cost 880 thousand marks.", "The bridge cost 880 marks.", ["number"]),
    ],
)
def test_a_translation_may_keep_its_sources_number_but_not_drop_a_scale(reference, output, kinds):
    assert kinds_in(output, reference, GERMAN) == kinds


@pytest.mark.parametrize(
    ("reference", "output", "kinds"),
    [
        ("in the 1970s", "The wiring was banned in 1972.", []),
        ("in the 1970s", "The wiring was banned in 1982.", ["number"]),
        ("$2.18 billion", "The film came out in 1997 and earned a great deal.", []),
        ("1966", "They first played there with 11 men.", []),
        ("The lap took 12.5 s.", "The lap took 12,5s.", []),
        ("全国共有 2,237,841 人参加了考试。", "全国共有2，237，841人参加了考试。", []),
        ("雪崩发生在上午 10 点 50 分左右。", "雪崩发生在上午10点50分左右。", []),
    ],
)
def test_numbers_are_paired_with_their_like(reference, output, kinds):
    assert kinds_in(output, reference) == kinds


ARTICLE = (
    "The festival opened on Friday with a film about the sea. The actresses Mara Quill and Edie "
    "Fontaine, 34, came to the opening. The article mentions that four cinemas will show the film "
    "until the festival ends."
)


@pytest.mark.parametrize("reference", [None, "The festival opened with Edie Fontaine, 34."])
@pytest.mark.parametrize(
    ("summary", "kinds"),
    [
        ("The article on the festival mentions two actresses.", []),
        ("The festival opened with two famous actresses.", []),
        ("Six cinemas will show the film.", ["number"]),
        ("The festival opened with 40 actresses.", ["number"]),
    ],
)
def test_a_summary_may_count_what_its_source_lists(reference, summary, kinds):
    assert kinds_in(summary, reference, ARTICLE) == kinds


def test_a_count_that_answers_a_question_is_held_to_the_reference():
    assert kinds_in("Three actresses came.", "two", f"{ARTICLE} How many came?") == ["number"]


def test_a_negation_of_another_matter_in_a_sentence_on_the_same_subject_is_left_alone():
    reference = "The veteran striker Tom Reyes was sacked by the national team last spring."
    output = (
        "Tom Reyes, the veteran striker, has not played for the national team since a bitter "
        "public quarrel with its coach, its captain and several board members."
    )
    assert kinds_in(output, reference) == []
