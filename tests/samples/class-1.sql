PRAGMA application_id = 1667330660;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE ballots (
    vote INTEGER NOT NULL REFERENCES votes ON DELETE CASCADE,
    voter TEXT NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (vote, voter)
);
INSERT INTO "ballots" VALUES(1,'pupil 1','play 5H');
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    in_the_room INTEGER NOT NULL DEFAULT 0, -- true of one
    work TEXT NOT NULL DEFAULT '[]', -- JSON: names of notebooks, in order
    paused INTEGER NOT NULL DEFAULT 0,
    sent_to TEXT NOT NULL DEFAULT '',
    sent_at REAL NOT NULL DEFAULT 0
);
INSERT INTO "classes" VALUES(1,'7B',1,'["dwala-1", "practice"]',0,'tournament.ipynb',1000000000.0);
CREATE TABLE devices (
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    device TEXT NOT NULL, -- a hash of the browser's secret
    pupil INTEGER REFERENCES pupils ON DELETE CASCADE, -- null until it gives a name
    page TEXT NOT NULL DEFAULT '',
    seen REAL NOT NULL DEFAULT 0,
    touched REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (class, device)
);
INSERT INTO "devices" VALUES(1,'9d4e4dad14529ccc59b5fff98b9f28db',1,'index.ipynb',1000000000.0,1000000000.0);
INSERT INTO "devices" VALUES(1,'30471a538044ef819bef6bfbe403f1fa',2,'index.ipynb',1000000000.0,1000000000.0);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    seed INTEGER NOT NULL, -- of their experiments
    progress TEXT NOT NULL DEFAULT '{}', -- JSON, by step: [done, hints, fails]
    counts TEXT NOT NULL DEFAULT '{}', -- JSON, by game: [hands, lucky]
    refusals TEXT NOT NULL DEFAULT '{}' -- JSON, by step
);
INSERT INTO "pupils" VALUES(1,1,'Ana',7,'{"dwala/ten": [true, 1, 2], "own/a": [false, 0, 0]}','{"dwala": [100, 38], "kowah": [0, 0]}','{"dwala/ten": 8}');
INSERT INTO "pupils" VALUES(2,1,'Ben',3121774547381132321,'{}','{}','{}');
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
INSERT INTO "tables" VALUES('GCMV',1,4,1000000000.0,'{"seats": [{"name": "Ana", "who": "9d4e4dad14529ccc59b5fff98b9f28db", "stood_in": ""}, {"name": "Ben", "who": "30471a538044ef819bef6bfbe403f1fa", "stood_in": ""}], "start": {"game": "dwala", "seed": 0, "dealer": 1, "turn": 0, "quiet": 0, "phase": "play", "stock": "", "pile": "", "seats": [{"name": "Ana", "hand": "4H 5H 6H", "up": "", "down": ""}, {"name": "Ben", "hand": "7C 8C 9C", "up": "", "down": ""}]}, "level": "basic", "hints": false, "in_tournament": false, "host": "9d4e4dad14529ccc59b5fff98b9f28db", "deal": 1, "moves": ["play 4H", "play 7C"], "position": 2, "moved_at": 1000000000.0, "request": {"kind": "undo", "position": 2, "agreed": [0]}, "refused_by": null}');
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
INSERT INTO "visits" VALUES('GCMV','9d4e4dad14529ccc59b5fff98b9f28db',1000000000.0);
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
INSERT INTO "sqlite_sequence" VALUES('pupils',2);
INSERT INTO "sqlite_sequence" VALUES('votes',1);
COMMIT;
