"""Ratings that people write as words: good and bad, yes and no, a Likert scale."""

import re
from collections.abc import Iterable

# Each scale's steps from worst to best, with commas between the spellings of one step.
_SCALES = [
    "no,n,false,bad,wrong,incorrect,fail,failed,reject,rejected,unacceptable,thumbs down,👎,❌|"
    "yes,y,true,good,right,correct,pass,passed,accept,accepted,acceptable,ok,thumbs up,👍,✅",
    "strongly disagree|disagree|neutral,neither agree nor disagree|agree|strongly agree",
    "strongly disagree|disagree|somewhat disagree,slightly disagree|"
    "neutral,neither agree nor disagree|somewhat agree,slightly agree|agree|strongly agree",
    "very bad,very poor,terrible,awful|bad,poor|fair,ok,okay,average,neutral,acceptable|good|"
    "very good,great,excellent,perfect",
    "bad,poor|fair,ok,okay,average,acceptable|good|very good,great|excellent,perfect",
    "no,wrong,incorrect|partial,partly,partially,partly correct,partially correct|yes,right,correct",
    "very dissatisfied|dissatisfied|neutral|satisfied|very satisfied",
    "very low|low|medium,moderate|high|very high",
    "never|rarely|sometimes|often|always",
]
_NUMBERED = re.compile(r"(\d{1,2}) ?[-–:.=(] ?[^\W\d].*")


def rating_values(texts: Iterable[str]) -> dict[str, int] | None:
    """The number for each text, if all are words of one scale or read like "4 - Good".

    Two steps are 0 and 1. More count up from 1.
    """
    words = {text: " ".join(text.replace("_", " ").casefold().split()) for text in set(texts)}
    numbered = {text: _NUMBERED.fullmatch(word) for text, word in words.items()}
    if all(numbered.values()):
        return {text: int(found[1]) for text, found in numbered.items() if found} or None
    for scale in _SCALES:
        steps = [step.split(",") for step in scale.split("|")]
        step_of = {word: at for at, step in enumerate(steps) for word in step}
        used = set(words.values())
        # Two words for one step, such as "very good" and "excellent", mean a finer scale.
        if used <= step_of.keys() and (
            len(steps) == 2 or len(set(map(step_of.get, used))) == len(used)
        ):
            return {text: step_of[word] + (len(steps) > 2) for text, word in words.items()}
    return None
