"""A model-written test set, and ways to save it."""

import csv
import io
import json

QUESTIONS = [
    "When does the library close?",
    "How many books may I borrow?",
    "Where can I print a page?",
    "What does a lost card cost?",
    "Who helps with old maps?",
    "Are dogs allowed upstairs?",
]
PASSAGES = [
    "Notice one: staff lock the doors at eight each evening, and earlier on holidays in winter.",
    "Notice two: the loan limit went up in spring, after members wrote to ask for a change.",
    "Notice three: two machines stand by the stairs, and both take coins or a top-up voucher.",
    "Notice four: bring proof of address if yours has gone missing, and we will make another.",
    "Notice five: our collection of charts goes back three centuries, and is kept in drawers.",
    "Notice six: animals wait outside by the water bowl, apart from those at work in harness.",
]
GOLD = [
    "The library closes at eight in the evening.",
    "You may borrow twelve books at a time.",
    "You can print beside the main stairs.",
    "A new card costs three pounds.",
    "The archivist helps with old maps on Fridays.",
    "Only guide dogs are allowed upstairs.",
]
GOOD = [
    "It closes at eight every evening.",
    "You can borrow up to twelve books.",
    "Print pages beside the stairs.",
    "A replacement card costs three pounds.",
    "Ask the archivist about old maps.",
    "Guide dogs are allowed, and no others.",
]
POOR = [
    "It closes quite late.",
    "You may borrow a few.",
    "There is a printer somewhere.",
    "A card is not free.",
    "Somebody knows about maps.",
    "Dogs are a matter for staff.",
]
GERMAN = [
    "Die Bibliothek schließt abends um acht.",
    "Sie dürfen zwölf Bücher ausleihen.",
    "Drucken können Sie neben der Treppe.",
    "Ein neuer Ausweis kostet drei Pfund.",
    "Freitags hilft der Archivar bei alten Karten.",
    "Oben sind nur Blindenhunde erlaubt.",
]
SHORT = ["eight", "twelve", "stairs", "three pounds", "archivist", "guide dogs"]
GUESSES = ["eight", "ten", "stairs", "three pounds", "porter", "guide dogs"]
CHATTY = [f"Let me think about it. I believe that the answer is {each}." for each in GUESSES]
LETTERS, PICKED = list("ABCADB"), list("ACCABB")
OPTIONS = [[f"{each} {kind}" for kind in ("first", "second", "third", "last")] for each in SHORT]
IDS = [f"q{n}" for n in range(6)]
FLAGS = [guess == short for guess, short in zip(GUESSES, SHORT, strict=True)]
SHUFFLE = [3, 0, 5, 1, 4, 2]


def rows(columns, order=range(6)):
    """Records from {name: cells}. A value that is not a list stands in every row."""
    return [
        {name: cells[at] if isinstance(cells, list) else cells for name, cells in columns.items()}
        for at in order
    ]


def as_csv(records):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(records[0]))
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def as_jsonl(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def as_lines(texts):
    return "".join(f"{text}\n" for text in texts)


def outputs_of(corpus):
    return {name: list(texts) for name, texts in corpus.systems.items()}


def references_of(corpus):
    return [text for texts in corpus.references for text in texts]
