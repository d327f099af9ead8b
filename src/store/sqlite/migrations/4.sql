-- Finished duels that wait for a player, with a result that is unseen or an offer of a rematch.
CREATE TABLE waiting (
    room     TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
    player   BLOB NOT NULL,
    since_ms INTEGER NOT NULL,
    PRIMARY KEY (room, player)
) STRICT;
CREATE INDEX waiting_player ON waiting (player, since_ms);

DROP TABLE later_duels;
DROP TRIGGER duel_finished;

-- A room's row in `rooms` may now wait as a whole, not only its head: see `backlog.rs`. An entry
-- that changes its room's seats or ends the game carries the room's code.
ALTER TABLE log ADD COLUMN code TEXT;

-- The commits that `rooms` may be behind. `id` is a commit's first row in `log`, and `codes` names
-- the room of each of its rows in turn, so that losing a page of the log does not go unnoticed.
CREATE TABLE backlog (id INTEGER PRIMARY KEY, codes TEXT NOT NULL) STRICT;
INSERT INTO backlog SELECT coalesce(max(id), 0) - 50000, '' FROM log;

-- See `statement::checksum`. Older rows have none.
ALTER TABLE keepsakes ADD COLUMN checksum INTEGER;
ALTER TABLE racers ADD COLUMN checksum INTEGER;
ALTER TABLE results ADD COLUMN checksum INTEGER;

-- Each count gets a column of its own. `total` is the sum of a row's counts, a mark being one game,
-- and so is a checksum that the triggers can keep up.
DROP TRIGGER mark_added;
DROP TRIGGER mark_removed;
ALTER TABLE marks RENAME COLUMN one TO won;
ALTER TABLE marks RENAME COLUMN two TO lost;
ALTER TABLE marks ADD COLUMN solved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN guesses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN head_starts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN total INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN checksum INTEGER;
UPDATE marks SET total = 1 + won + lost;
UPDATE marks SET solved = lost, lost = 0 WHERE kind = 'race';
UPDATE marks SET guesses = won, won = 0 WHERE kind = 'solved';
ALTER TABLE sums RENAME COLUMN one TO won;
ALTER TABLE sums RENAME COLUMN two TO lost;
ALTER TABLE sums ADD COLUMN solved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sums ADD COLUMN guesses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sums ADD COLUMN head_starts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sums ADD COLUMN total INTEGER NOT NULL DEFAULT 0;
UPDATE sums SET total = games + won + lost;
UPDATE sums SET solved = lost, lost = 0 WHERE kind = 'race';
UPDATE sums SET guesses = won, won = 0 WHERE kind = 'solved';

CREATE TRIGGER mark_added AFTER INSERT ON marks BEGIN
    INSERT INTO sums VALUES (NEW.player, NEW.kind, NEW.topic, NEW.ended, 1,
                             NEW.won, NEW.lost, NEW.solved, NEW.guesses, NEW.head_starts, NEW.total)
    ON CONFLICT (player, kind, topic) DO UPDATE SET latest = max(latest, NEW.ended),
        games = games + 1, won = won + NEW.won, lost = lost + NEW.lost, solved = solved + NEW.solved,
        guesses = guesses + NEW.guesses, head_starts = head_starts + NEW.head_starts,
        total = total + NEW.total;
END;

CREATE TRIGGER mark_removed AFTER DELETE ON marks BEGIN
    UPDATE sums SET games = games - 1, won = won - OLD.won, lost = lost - OLD.lost,
        solved = solved - OLD.solved, guesses = guesses - OLD.guesses,
        head_starts = head_starts - OLD.head_starts, total = total - OLD.total
    WHERE player = OLD.player AND kind = OLD.kind AND topic = OLD.topic;
    DELETE FROM sums WHERE player = OLD.player AND kind = OLD.kind AND topic = OLD.topic AND games = 0;
END;
