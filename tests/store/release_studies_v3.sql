-- studies.sqlite, format 3, as release 0.1.0's dashboard wrote it. Never change this file.
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE answers (
        study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, rater INTEGER NOT NULL, item INTEGER NOT NULL, dimension INTEGER NOT NULL,
        value REAL NOT NULL, PRIMARY KEY (study, rater, item, dimension));
INSERT INTO "answers" VALUES('73a6e7',1,2,0,4.0);
CREATE TABLE entries (
        id TEXT PRIMARY KEY, round TEXT NOT NULL REFERENCES rounds ON DELETE CASCADE, browser TEXT NOT NULL, aim TEXT NOT NULL,
        text TEXT NOT NULL, score REAL NOT NULL, standing TEXT NOT NULL);
CREATE TABLE origins (study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, corpus BLOB NOT NULL, PRIMARY KEY (study));
CREATE TABLE owners (study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, browser TEXT NOT NULL, PRIMARY KEY (study, browser));
INSERT INTO "owners" VALUES('73a6e7','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145');
CREATE TABLE pyramids (
        browser TEXT NOT NULL, corpus TEXT NOT NULL, segment INTEGER NOT NULL,
        pyramid TEXT NOT NULL, PRIMARY KEY (browser, corpus, segment));
CREATE TABLE raters (
        study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, browser TEXT NOT NULL, number INTEGER NOT NULL,
        PRIMARY KEY (study, browser), UNIQUE (study, number));
INSERT INTO "raters" VALUES('73a6e7','928fc548af07764d00751dfbd86b12fcca2739cd5778b307b8a1d8a10c336739',1);
CREATE TABLE rounds (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, question TEXT NOT NULL, is_open INTEGER NOT NULL,
        is_revealed INTEGER NOT NULL, expires TEXT NOT NULL, UNIQUE (kind, question));
CREATE TABLE studies (
        id TEXT PRIMARY KEY, invitation TEXT NOT NULL UNIQUE, owner_key TEXT NOT NULL UNIQUE,
        created TEXT NOT NULL, title TEXT NOT NULL, design TEXT NOT NULL, visitor TEXT, expires TEXT);
INSERT INTO "studies" VALUES('73a6e7','826e5d3be4bcaf4fc35ea9544353a5d0','413a2fe4af7b4545dfcb612b8285d4ef','2026-12-31T09:59:56+00:00','Ten from t.csv','{"title": "Ten from t.csv", "dimensions": ["overall"], "items": [[0, 1, null], [1, 0, null], [0, 0, null], [1, 1, null]], "shows_reference": true, "corpus": {"systems": {"old": ["The ferry leaves at 12", "A quokka sang"], "new": ["The ferry leaves at 15 today", "A quokka sang all night <pad>"]}, "references": [["The ferry leaves at 12 today"], ["A quokka sang all night"]], "ids": ["q1", "q2"], "sources": null, "pool": false}, "origin": "ef60b8112d043a0199b58d058c7314848ffbc219cfed093108f2e36183eddcd4"}',NULL,NULL);
CREATE TABLE units (
        keeper TEXT NOT NULL, segment TEXT NOT NULL, digest TEXT NOT NULL, expires TEXT,
        bytes INTEGER NOT NULL, pyramid TEXT NOT NULL, PRIMARY KEY (keeper, segment, digest));
INSERT INTO "units" VALUES('4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145','q1','522442e573823feb16e4f0ada04b232d',NULL,450,'{"units": [["It leaves at 12", 1]], "ticks": {"b363108ae38bf6b9ea8cad3314bbd34f": {"expressed": ["It leaves at 12"], "others": 0, "automatic": []}}}');
CREATE TABLE votes (
        round TEXT NOT NULL REFERENCES rounds ON DELETE CASCADE, browser TEXT NOT NULL, reply INTEGER NOT NULL, PRIMARY KEY (round, browser));
CREATE INDEX studies_by_visitor ON studies (visitor);
CREATE INDEX studies_by_expiry ON studies (expires);
CREATE INDEX units_by_expiry ON units (expires, keeper, bytes);
CREATE INDEX rounds_by_expiry ON rounds (expires);
CREATE INDEX entries_by_round ON entries (round, browser);
COMMIT;
