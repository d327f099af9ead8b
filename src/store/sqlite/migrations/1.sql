-- The log has no index, so that a guess writes one page. A room's rows form a chain through
-- `previous`, which ends at the room's `tail`.
CREATE TABLE log (
    id       INTEGER PRIMARY KEY,
    room     INTEGER NOT NULL,
    previous INTEGER,
    seq      INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    due_at   INTEGER,
    format   INTEGER NOT NULL,
    events   TEXT NOT NULL
) STRICT;

-- `tail`, `seq` and `due_at` may lag behind the log's last 50,000 rows, and never further.
-- `at` and `due_at` are game time in milliseconds; `finished_at` is seconds since 1970.
CREATE TABLE rooms (
    id          INTEGER PRIMARY KEY,
    code        TEXT NOT NULL UNIQUE,
    tail        INTEGER NOT NULL,
    seq         INTEGER NOT NULL,
    due_at      INTEGER,
    finished_at INTEGER,
    host        BLOB,
    guest       BLOB
) STRICT;

CREATE INDEX rooms_due ON rooms (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX rooms_finished ON rooms (finished_at) WHERE finished_at IS NOT NULL;
CREATE INDEX rooms_host ON rooms (host, finished_at IS NULL) WHERE host IS NOT NULL;
CREATE INDEX rooms_guest ON rooms (guest, finished_at IS NULL) WHERE guest IS NOT NULL;

-- Running sums, which outlive the games that they count.
CREATE TABLE tallies (
    level           TEXT NOT NULL,
    rules           TEXT NOT NULL,
    games           INTEGER NOT NULL,
    people_won      INTEGER NOT NULL,
    bot_won         INTEGER NOT NULL,
    people_solved   INTEGER NOT NULL,
    solving_guesses INTEGER NOT NULL,
    hinted          INTEGER NOT NULL,
    PRIMARY KEY (level, rules)
) STRICT, WITHOUT ROWID;

-- Game time resumes from here or from the log's last row, whichever is later. `ballast` is filled
-- and emptied to learn whether a full disk has room again.
CREATE TABLE clock (game_time INTEGER NOT NULL, ballast BLOB) STRICT;
INSERT INTO clock VALUES (0, NULL);
