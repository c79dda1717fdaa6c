PRAGMA application_id = 1667330660;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE ballots (
    vote INTEGER NOT NULL REFERENCES votes ON DELETE CASCADE,
    voter TEXT NOT NULL,
    move TEXT NOT NULL, phone TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (vote, voter)
);
INSERT INTO "ballots" VALUES(1,'pupil 1','play 5H','');
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    in_the_room INTEGER NOT NULL DEFAULT 0, -- true of one
    work TEXT NOT NULL DEFAULT '[]', -- JSON: names of notebooks, in order
    paused INTEGER NOT NULL DEFAULT 0,
    sent_to TEXT NOT NULL DEFAULT '',
    sent_at REAL NOT NULL DEFAULT 0
, called_at REAL NOT NULL DEFAULT 0);
INSERT INTO "classes" VALUES(1,'7B',1,'["dwala-1", "practice"]',0,'tournament.ipynb',1000000000.0,0.0);
CREATE TABLE devices (
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    device TEXT NOT NULL, -- a hash of the browser's secret
    pupil INTEGER REFERENCES pupils ON DELETE CASCADE, -- null until it gives a name
    page TEXT NOT NULL DEFAULT '',
    seen REAL NOT NULL DEFAULT 0,
    touched REAL NOT NULL DEFAULT 0, is_in INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (class, device)
);
INSERT INTO "devices" VALUES(1,'9d4e4dad14529ccc59b5fff98b9f28db',1,'index.ipynb',1000000000.0,1000000000.0,1);
INSERT INTO "devices" VALUES(1,'30471a538044ef819bef6bfbe403f1fa',2,'index.ipynb',1000000000.0,1000000000.0,0);
INSERT INTO "devices" VALUES(1,'f5faeba1e16fefe1b9178c85fc8412f6',2,'',1000000000.0,1000000000.0,1);
CREATE TABLE knocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    device TEXT NOT NULL UNIQUE,
    secret TEXT NOT NULL, -- her new one
    at REAL NOT NULL
);
INSERT INTO "knocks" VALUES(2,2,'f81bb3d1d49b8a876a6fa2d296609be8','c78d915b402f6a44:4d19f8fcaff3322464af108613178566431a71041e1f8760ebbe0bc40cf6f2ea',1000000000.0);
CREATE TABLE merges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    record TEXT NOT NULL -- JSON: see merging.Merge
);
INSERT INTO "merges" VALUES(1,2,'[{"name": "Ben", "seed": 3121774547381132321, "progress": {}, "counts": {}, "id": 2, "refusals": {}, "answers": {}, "papers": [], "withdrawn": {}, "secrets": []}, {"name": "Benn", "seed": 2986509157124978200, "progress": {}, "counts": {}, "id": 3, "refusals": {}, "answers": {}, "papers": [], "withdrawn": {}, "secrets": ["de0eb355a9c4c1e1:725fe66c041fee63e2bcb65aab3f68b974ac6b0747002e5605c467b09ccb44bf"]}, ["f5faeba1e16fefe1b9178c85fc8412f6"], []]');
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    seed INTEGER NOT NULL, -- of their experiments
    progress TEXT NOT NULL DEFAULT '{}', -- JSON, by step: [done, hints, fails]
    counts TEXT NOT NULL DEFAULT '{}', -- JSON, by game: [hands, lucky]
    refusals TEXT NOT NULL DEFAULT '{}' -- JSON, by step
, answers TEXT NOT NULL DEFAULT '{}', papers TEXT NOT NULL DEFAULT '[]', withdrawn TEXT NOT NULL DEFAULT '{}', secrets TEXT NOT NULL DEFAULT '[]', revision INTEGER NOT NULL DEFAULT 0, wrong_tries INTEGER NOT NULL DEFAULT 0, tried_at REAL NOT NULL DEFAULT 0);
INSERT INTO "pupils" VALUES(1,1,'Ana',7,'{"dwala/ten": [true, 1, 2], "own/a": [false, 0, 0]}','{"dwala": [100, 38], "kowah": [0, 0]}','{"dwala/ten": 8}','{"rule:D15": "{\"version\": 1, \"owed\": true, \"misses\": 2}", "check:dwala": "{\"version\": 1, \"seed\": 5, \"marks\": [true], \"chosen\": null}"}','[5]','{"progress:dwala/two": 1000000000}','["aa30241dbce62f32:21427c4dd424e457b9ea7fc00c79c83f4e091c2fccd8a690d693fbe76242d426"]',2,0,0.0);
INSERT INTO "pupils" VALUES(2,1,'Ben',3121774547381132321,'{}','{"dwala": [0, 0], "kowah": [0, 0]}','{}','{}','[]','{}','["de0eb355a9c4c1e1:725fe66c041fee63e2bcb65aab3f68b974ac6b0747002e5605c467b09ccb44bf"]',1,0,0.0);
CREATE TABLE screens (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    name TEXT NOT NULL,
    notebook TEXT NOT NULL,
    root TEXT NOT NULL,
    html TEXT NOT NULL,
    pressed REAL NOT NULL,
    PRIMARY KEY (pupil, name)
);
INSERT INTO "screens" VALUES(1,'dwala/ten','lesson','cardkit-step','<p>A step</p>',1000000000.0);
CREATE TABLE seatings (
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    round INTEGER NOT NULL,
    pupil INTEGER REFERENCES pupils ON DELETE SET NULL, -- null for a bot
    points INTEGER, -- null until the game is over
    PRIMARY KEY (code, seat)
);
INSERT INTO "seatings" VALUES('PPZP',0,1,1,0);
INSERT INTO "seatings" VALUES('PPZP',1,1,2,2);
INSERT INTO "seatings" VALUES('KDMJ',0,2,1,NULL);
INSERT INTO "seatings" VALUES('KDMJ',1,2,2,NULL);
CREATE TABLE tables (
    code TEXT PRIMARY KEY,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    changed REAL NOT NULL,
    record TEXT NOT NULL -- JSON: see tables.Record
);
INSERT INTO "tables" VALUES('GCMV',1,5,1000000000.0,'{"seats": [{"name": "Ana", "who": "pupil 1", "stood_in": "", "is_new": false}, {"name": "Ben", "who": "30471a538044ef819bef6bfbe403f1fa", "stood_in": "", "is_new": false}], "start": {"game": "dwala", "seed": 0, "dealer": 1, "turn": 0, "quiet": 0, "phase": "play", "stock": "", "pile": "", "seats": [{"name": "Ana", "hand": "4H 5H 6H", "up": "", "down": ""}, {"name": "Ben", "hand": "7C 8C 9C", "up": "", "down": ""}]}, "level": "basic", "hints": false, "in_tournament": false, "host": "pupil 1", "deal": 1, "moves": ["play 4H", "play 7C"], "position": 2, "moved_at": 1000000000.0, "request": {"kind": "undo", "position": 2, "agreed": [0], "rematch": []}, "refused_by": null, "undone_by": null}');
INSERT INTO "tables" VALUES('PPZP',1,1,1000000000.0,'{"seats": [{"name": "Ana", "who": "seat 0", "stood_in": ""}, {"name": "Ben", "who": "seat 1", "stood_in": ""}], "start": {"game": "dwala", "players": ["Ana", "Ben"], "seed": 3158491390733649467}, "level": "easy", "hints": false, "in_tournament": true, "host": "", "deal": 1, "moves": [], "position": 1, "moved_at": 1000000000.0, "request": null, "refused_by": null}');
INSERT INTO "tables" VALUES('KDMJ',1,1,1000000000.0,'{"seats": [{"name": "Ana", "who": "seat 0", "stood_in": ""}, {"name": "Ben", "who": "seat 1", "stood_in": ""}], "start": {"game": "dwala", "players": ["Ana", "Ben"], "seed": 5101018650843556179}, "level": "easy", "hints": false, "in_tournament": true, "host": "", "deal": 1, "moves": [], "position": 1, "moved_at": 1000000000.0, "request": null, "refused_by": null}');
CREATE TABLE tournaments (
    class INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
    start TEXT NOT NULL, -- JSON: a scenario, for its game, rules and number of seats
    round INTEGER NOT NULL,
    is_over INTEGER NOT NULL
);
INSERT INTO "tournaments" VALUES(1,'{"game": "dwala", "players": 2, "seed": 0}',2,0);
CREATE TABLE visits (
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    who TEXT NOT NULL,
    seen REAL NOT NULL,
    PRIMARY KEY (code, who)
);
INSERT INTO "visits" VALUES('GCMV','pupil 1',1000000000.0);
INSERT INTO "visits" VALUES('GCMV','30471a538044ef819bef6bfbe403f1fa',1000000000.0);
CREATE TABLE votes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL UNIQUE REFERENCES classes ON DELETE CASCADE,
    question TEXT NOT NULL,
    position TEXT NOT NULL, -- a share code
    advice TEXT -- JSON, once the votes are revealed
);
INSERT INTO "votes" VALUES(1,1,'Which?','ck1-yniaeejwibmghked6a6dinamcdaqimsrrh6famprkaypkubq6pabeosieebnkz4e2bt65lda4gwgb2mmjvpwylia--509fac32','{"rows": [{"move": "play 4H", "estimate": 0.0, "low": 0.0, "high": 0.0713475991333587, "close": true}, {"move": "play 5H", "estimate": 0.0, "low": 0.0, "high": 0.0713475991333587, "close": true}, {"move": "play 6H", "estimate": 0.0, "low": 0.0, "high": 0.0713475991333587, "close": true}], "verdict": "These moves cannot be told apart: the gaps could be luck.", "meaning": "Each number is your chance of not being the Dwala King, with its 95% interval."}');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('pupils',3);
INSERT INTO "sqlite_sequence" VALUES('votes',1);
INSERT INTO "sqlite_sequence" VALUES('knocks',2);
INSERT INTO "sqlite_sequence" VALUES('merges',1);
COMMIT;
