"""The format of the file of studies, as the steps that lead to each version. Only add to it."""

_OF_STUDY = "study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE"

_TO_VERSION_1 = (
    """CREATE TABLE studies (
        id TEXT PRIMARY KEY, invitation TEXT NOT NULL UNIQUE, owner_key TEXT NOT NULL UNIQUE,
        created TEXT NOT NULL, title TEXT NOT NULL, design TEXT NOT NULL)""",
    f"CREATE TABLE owners ({_OF_STUDY}, browser TEXT NOT NULL, PRIMARY KEY (study, browser))",
    f"""CREATE TABLE raters (
        {_OF_STUDY}, browser TEXT NOT NULL, number INTEGER NOT NULL,
        PRIMARY KEY (study, browser), UNIQUE (study, number))""",
    f"""CREATE TABLE answers (
        {_OF_STUDY}, rater INTEGER NOT NULL, item INTEGER NOT NULL, dimension INTEGER NOT NULL,
        value REAL NOT NULL, PRIMARY KEY (study, rater, item, dimension))""",
    """CREATE TABLE pyramids (
        browser TEXT NOT NULL, corpus TEXT NOT NULL, segment INTEGER NOT NULL,
        pyramid TEXT NOT NULL, PRIMARY KEY (browser, corpus, segment))""",
)

# A row whose `expires` is NULL never does, which covers all that version 1 stored.
_TO_VERSION_2 = (
    "ALTER TABLE studies ADD COLUMN visitor TEXT",
    "ALTER TABLE studies ADD COLUMN expires TEXT",
    "CREATE INDEX studies_by_visitor ON studies (visitor)",
    "CREATE INDEX studies_by_expiry ON studies (expires)",
    f"CREATE TABLE origins ({_OF_STUDY}, corpus BLOB NOT NULL, PRIMARY KEY (study))",
    """CREATE TABLE units (
        keeper TEXT NOT NULL, segment TEXT NOT NULL, digest TEXT NOT NULL, expires TEXT,
        bytes INTEGER NOT NULL, pyramid TEXT NOT NULL, PRIMARY KEY (keeper, segment, digest))""",
    "CREATE INDEX units_by_expiry ON units (expires, keeper, bytes)",
)

_OF_ROUND = "round TEXT NOT NULL REFERENCES rounds ON DELETE CASCADE"

# The room. Every round is the host's.
_TO_VERSION_3 = (
    """CREATE TABLE rounds (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, question TEXT NOT NULL, is_open INTEGER NOT NULL,
        is_revealed INTEGER NOT NULL, expires TEXT NOT NULL, UNIQUE (kind, question))""",
    "CREATE INDEX rounds_by_expiry ON rounds (expires)",
    f"""CREATE TABLE votes (
        {_OF_ROUND}, browser TEXT NOT NULL, reply INTEGER NOT NULL, PRIMARY KEY (round, browser))""",
    f"""CREATE TABLE entries (
        id TEXT PRIMARY KEY, {_OF_ROUND}, browser TEXT NOT NULL, aim TEXT NOT NULL,
        text TEXT NOT NULL, score REAL NOT NULL, standing TEXT NOT NULL)""",
    "CREATE INDEX entries_by_round ON entries (round, browser)",
)

# What a rater did with an item besides answering. From here on, a study's design may also name its
# purpose and its scale.
_TO_VERSION_4 = (
    f"""CREATE TABLE remarks (
        {_OF_STUDY}, rater INTEGER NOT NULL, item INTEGER NOT NULL, note TEXT NOT NULL,
        is_skipped INTEGER NOT NULL, accepted TEXT NOT NULL, PRIMARY KEY (study, rater, item))""",
)

MIGRATIONS = (_TO_VERSION_1, _TO_VERSION_2, _TO_VERSION_3, _TO_VERSION_4)
