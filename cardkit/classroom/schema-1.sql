-- Version 1, on which each later file builds. Times are seconds since 1970.

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    in_the_room INTEGER NOT NULL DEFAULT 0, -- true of one
    work TEXT NOT NULL DEFAULT '[]', -- JSON: names of notebooks, in order
    paused INTEGER NOT NULL DEFAULT 0,
    sent_to TEXT NOT NULL DEFAULT '',
    sent_at REAL NOT NULL DEFAULT 0
);

CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    seed INTEGER NOT NULL, -- of their experiments
    progress TEXT NOT NULL DEFAULT '{}', -- JSON, by step: [done, hints, fails]
    counts TEXT NOT NULL DEFAULT '{}', -- JSON, by game: [hands, lucky]
    refusals TEXT NOT NULL DEFAULT '{}' -- JSON, by step
);

CREATE TABLE devices (
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    device TEXT NOT NULL, -- a hash of the browser's secret
    pupil INTEGER REFERENCES pupils ON DELETE CASCADE, -- null until it gives a name
    page TEXT NOT NULL DEFAULT '',
    seen REAL NOT NULL DEFAULT 0,
    touched REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (class, device)
);

-- Only of the page that a pupil last opened.
CREATE TABLE screens (
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    name TEXT NOT NULL,
    notebook TEXT NOT NULL,
    root TEXT NOT NULL,
    html TEXT NOT NULL,
    pressed REAL NOT NULL,
    PRIMARY KEY (pupil, name)
);

CREATE TABLE tables (
    code TEXT PRIMARY KEY,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    changed REAL NOT NULL,
    record TEXT NOT NULL -- JSON: see tables.Record
);

CREATE TABLE visits (
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    who TEXT NOT NULL,
    seen REAL NOT NULL,
    PRIMARY KEY (code, who)
);

CREATE TABLE votes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL UNIQUE REFERENCES classes ON DELETE CASCADE,
    question TEXT NOT NULL,
    position TEXT NOT NULL, -- a share code
    advice TEXT -- JSON, once the votes are revealed
);

CREATE TABLE ballots (
    vote INTEGER NOT NULL REFERENCES votes ON DELETE CASCADE,
    voter TEXT NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (vote, voter)
);

CREATE TABLE tournaments (
    class INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
    start TEXT NOT NULL, -- JSON: a scenario, for its game, rules and number of seats
    round INTEGER NOT NULL,
    is_over INTEGER NOT NULL
);

CREATE TABLE seatings (
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    round INTEGER NOT NULL,
    pupil INTEGER REFERENCES pupils ON DELETE SET NULL, -- null for a bot
    points INTEGER, -- null until the game is over
    PRIMARY KEY (code, seat)
);
