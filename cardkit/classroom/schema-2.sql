-- From version 1 to 2: a pupil signs in with a secret, and her work follows her.

ALTER TABLE classes ADD called_at REAL NOT NULL DEFAULT 0;

ALTER TABLE pupils ADD answers TEXT NOT NULL DEFAULT '{}'; -- JSON: browser entries of rules and checks
ALTER TABLE pupils ADD papers TEXT NOT NULL DEFAULT '[]'; -- JSON: the seed of each check begun
ALTER TABLE pupils ADD withdrawn TEXT NOT NULL DEFAULT '{}'; -- JSON, by entry: when it was taken back
ALTER TABLE pupils ADD secrets TEXT NOT NULL DEFAULT '[]'; -- JSON: salted hashes. Two, after a merge
ALTER TABLE pupils ADD revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pupils ADD wrong_tries INTEGER NOT NULL DEFAULT 0; -- at the secret, in a row
ALTER TABLE pupils ADD tried_at REAL NOT NULL DEFAULT 0;

-- A "device" is one person's drawer in one browser. It stays hers when she is no longer signed in.
ALTER TABLE devices ADD is_in INTEGER NOT NULL DEFAULT 0;

ALTER TABLE ballots ADD phone TEXT NOT NULL DEFAULT ''; -- the browser, whoever holds it

-- Somebody says that she is this pupil, and has forgotten her secret.
CREATE TABLE knocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    device TEXT NOT NULL UNIQUE,
    secret TEXT NOT NULL, -- her new one
    at REAL NOT NULL
);

CREATE TABLE merges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    record TEXT NOT NULL -- JSON: see merging.Merge
);
