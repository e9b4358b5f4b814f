-- A file of studies in format 4. Never change this: later versions must still open it.
-- It holds a check with three marks and a skip, and one accepted answer. The marks are made up.
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE answers (
        study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, rater INTEGER NOT NULL, item INTEGER NOT NULL, dimension INTEGER NOT NULL,
        value REAL NOT NULL, PRIMARY KEY (study, rater, item, dimension));
INSERT INTO "answers" VALUES('ecfbb7',1,0,0,1.0);
INSERT INTO "answers" VALUES('ecfbb7',1,1,0,0.0);
INSERT INTO "answers" VALUES('ecfbb7',1,2,0,1.0);
INSERT INTO "answers" VALUES('94189c',1,0,0,1.0);
CREATE TABLE entries (
        id TEXT PRIMARY KEY, round TEXT NOT NULL REFERENCES rounds ON DELETE CASCADE, browser TEXT NOT NULL, aim TEXT NOT NULL,
        text TEXT NOT NULL, score REAL NOT NULL, standing TEXT NOT NULL);
CREATE TABLE origins (study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, corpus BLOB NOT NULL, PRIMARY KEY (study));
INSERT INTO "origins" VALUES('ecfbb7',X'78013D8E310BC2400C85FF4AC9ECA2A34B415705F7A3485A530D5CEFCAE56E28A5FFDDE4A82E21E1BDF7BDAC208B649A04CECD0AA8D3C1254E3D2E7068E0C61342A74B5F857B51814DB8161922749BAE89464A1406328473B09B34E5F6BC01F85565385AFA5499124BDA53F08829B7158C3367F46D75647CD7BFAC668ED16BC1885EC85A3173A8AA337C099CCD1A8AF77A8E1C583ECF442831FC1183270C3FC6F6056A254C00');
CREATE TABLE owners (study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, browser TEXT NOT NULL, PRIMARY KEY (study, browser));
INSERT INTO "owners" VALUES('ecfbb7','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145');
INSERT INTO "owners" VALUES('94189c','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145');
CREATE TABLE pyramids (
        browser TEXT NOT NULL, corpus TEXT NOT NULL, segment INTEGER NOT NULL,
        pyramid TEXT NOT NULL, PRIMARY KEY (browser, corpus, segment));
CREATE TABLE raters (
        study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, browser TEXT NOT NULL, number INTEGER NOT NULL,
        PRIMARY KEY (study, browser), UNIQUE (study, number));
INSERT INTO "raters" VALUES('ecfbb7','24d4b96f58da6d4a8512313bbd02a28ebf0ca95dec6e4c86ef78ce7f01e788ac',1);
INSERT INTO "raters" VALUES('94189c','4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145',1);
CREATE TABLE remarks (
        study TEXT NOT NULL REFERENCES studies ON DELETE CASCADE, rater INTEGER NOT NULL, item INTEGER NOT NULL, note TEXT NOT NULL,
        is_skipped INTEGER NOT NULL, accepted TEXT NOT NULL, PRIMARY KEY (study, rater, item));
INSERT INTO "remarks" VALUES('ecfbb7',1,3,'unclear',1,'');
INSERT INTO "remarks" VALUES('94189c',1,0,'',0,'Bombay');
CREATE TABLE rounds (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, question TEXT NOT NULL, is_open INTEGER NOT NULL,
        is_revealed INTEGER NOT NULL, expires TEXT NOT NULL, UNIQUE (kind, question));
CREATE TABLE studies (
        id TEXT PRIMARY KEY, invitation TEXT NOT NULL UNIQUE, owner_key TEXT NOT NULL UNIQUE,
        created TEXT NOT NULL, title TEXT NOT NULL, design TEXT NOT NULL, visitor TEXT, expires TEXT);
INSERT INTO "studies" VALUES('ecfbb7','fd2abbbadd3307b67db2b68f07ab28f1','84726eade420c5dd96dafdf5ccfed257','2026-12-31T11:36:12+00:00','Right or wrong?','{"title": "Right or wrong?", "dimensions": ["correct"], "items": [[0, 0, null], [0, 1, null], [1, 0, null], [1, 1, null]], "shows_reference": true, "corpus": {"systems": {"a": ["Lima", "Bombay"], "b": ["Cusco", "Mumbai"]}, "references": [["Lima"], ["Mumbai"]], "ids": ["2", "1"], "sources": ["Capital?", "Port?"], "tags": {}, "pool": false, "ratings": [], "units": null, "finish_reasons": {}, "clean": false}, "origin": "d035ce971373f98b0ece24c85b3a2073060d065ec2177a0965f33e6d2a8646f8", "purpose": "check", "scale": [0, 1]}',NULL,NULL);
INSERT INTO "studies" VALUES('94189c','329eee584349e8aeab67e8d2d926cab1','d9a63ee9fe0a76b240b83b4d87f83f5e','2026-12-31T11:36:12+00:00','Corrected grades','{"title": "Corrected grades", "dimensions": ["correction"], "items": [[0, 0, null]], "shows_reference": true, "corpus": {"systems": {"a": ["Bombay"], "b": ["Mumbai"]}, "references": [["Mumbai"]], "ids": ["1"], "sources": ["Port?"], "tags": {}, "pool": false, "ratings": [], "units": null, "finish_reasons": {}, "clean": false}, "origin": "d035ce971373f98b0ece24c85b3a2073060d065ec2177a0965f33e6d2a8646f8", "purpose": "correct", "scale": [0, 1]}',NULL,NULL);
CREATE TABLE units (
        keeper TEXT NOT NULL, segment TEXT NOT NULL, digest TEXT NOT NULL, expires TEXT,
        bytes INTEGER NOT NULL, pyramid TEXT NOT NULL, PRIMARY KEY (keeper, segment, digest));
CREATE TABLE votes (
        round TEXT NOT NULL REFERENCES rounds ON DELETE CASCADE, browser TEXT NOT NULL, reply INTEGER NOT NULL, PRIMARY KEY (round, browser));
CREATE INDEX studies_by_visitor ON studies (visitor);
CREATE INDEX studies_by_expiry ON studies (expires);
CREATE INDEX units_by_expiry ON units (expires, keeper, bytes);
CREATE INDEX rounds_by_expiry ON rounds (expires);
CREATE INDEX entries_by_round ON entries (round, browser);
COMMIT;
