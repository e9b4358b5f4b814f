-- A file of studies in format 1. Never change this: later versions must still open it.
-- The owner's secret is "teacher", and the rater's is "pupil".
PRAGMA user_version = 1;
CREATE TABLE studies (
    id TEXT PRIMARY KEY, invitation TEXT NOT NULL UNIQUE, owner_key TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL, title TEXT NOT NULL, design TEXT NOT NULL);
CREATE TABLE owners (
    study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, browser TEXT NOT NULL,
    PRIMARY KEY (study, browser));
CREATE TABLE raters (
    study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, browser TEXT NOT NULL,
    number INTEGER NOT NULL, PRIMARY KEY (study, browser), UNIQUE (study, number));
CREATE TABLE answers (
    study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, rater INTEGER NOT NULL,
    item INTEGER NOT NULL, dimension INTEGER NOT NULL, value REAL NOT NULL,
    PRIMARY KEY (study, rater, item, dimension));
CREATE TABLE pyramids (
    browser TEXT NOT NULL, corpus TEXT NOT NULL, segment INTEGER NOT NULL,
    pyramid TEXT NOT NULL, PRIMARY KEY (browser, corpus, segment));

INSERT INTO studies VALUES ('0a1b2c', 'come-in', 'keep-out', '2026-12-25T12:00:00+00:00', 'Old', '{
    "title": "Old", "dimensions": ["overall", "fluency"], "items": [[0, 1, null], [0, 0, null]],
    "shows_reference": true, "origin": "8ed7f69424957749d62d76ee1eca2658952378e5e4517a273209a82df1475ef3",
    "corpus": {"systems": {"a": ["one"], "b": ["two"]}, "references": [["one"]], "ids": ["s7"],
               "sources": null, "pool": false}}');
INSERT INTO owners VALUES ('0a1b2c', '1057a9604e04b274da5a4de0c8f4b4868d9b230989f8c8c6a28221143cc5a755');
INSERT INTO raters VALUES ('0a1b2c', '074f37062561f4fa72aa9412b58bc49d2b4768312b06f6eb434024a47258246b', 1);
INSERT INTO answers VALUES ('0a1b2c', 1, 0, 1, 4.0);
INSERT INTO pyramids VALUES ('1057a9604e04b274da5a4de0c8f4b4868d9b230989f8c8c6a28221143cc5a755', '8ed7f69424957749d62d76ee1eca2658952378e5e4517a273209a82df1475ef3', 0,
    '{"units": [["It is one.", 1]], "ticks": {"a": {"expressed": ["It is one."], "others": 2, "automatic": []}}}');
