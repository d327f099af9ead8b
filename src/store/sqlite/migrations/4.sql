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

DROP TRIGGER mark_added;
DROP TRIGGER mark_removed;

-- Tables are named for what they hold.
ALTER TABLE keepsakes RENAME TO drawn_values;
ALTER TABLE stints RENAME TO game_lengths;
ALTER TABLE marks RENAME TO record_items;
ALTER TABLE sums RENAME TO record_sums;

-- See `statement::checksum`. Older rows have none.
ALTER TABLE drawn_values ADD COLUMN checksum INTEGER;
ALTER TABLE racers ADD COLUMN checksum INTEGER;
ALTER TABLE results ADD COLUMN checksum INTEGER;

-- Each count gets a column of its own. `total` is the sum of a row's counts, an item being one game,
-- and so is a checksum that the triggers can keep up.
ALTER TABLE record_items RENAME COLUMN one TO won;
ALTER TABLE record_items RENAME COLUMN two TO lost;
ALTER TABLE record_items ADD COLUMN solved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE record_items ADD COLUMN guesses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE record_items ADD COLUMN head_starts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE record_items ADD COLUMN total INTEGER NOT NULL DEFAULT 0;
ALTER TABLE record_items ADD COLUMN checksum INTEGER;
UPDATE record_items SET total = 1 + won + lost;
UPDATE record_items SET solved = lost, lost = 0 WHERE kind = 'race';
UPDATE record_items SET guesses = won, won = 0 WHERE kind = 'solved';
ALTER TABLE record_sums RENAME COLUMN one TO won;
ALTER TABLE record_sums RENAME COLUMN two TO lost;
ALTER TABLE record_sums ADD COLUMN solved INTEGER NOT NULL DEFAULT 0;
ALTER TABLE record_sums ADD COLUMN guesses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE record_sums ADD COLUMN head_starts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE record_sums ADD COLUMN total INTEGER NOT NULL DEFAULT 0;
UPDATE record_sums SET total = games + won + lost;
UPDATE record_sums SET solved = lost, lost = 0 WHERE kind = 'race';
UPDATE record_sums SET guesses = won, won = 0 WHERE kind = 'solved';

CREATE TRIGGER record_item_added AFTER INSERT ON record_items BEGIN
    INSERT INTO record_sums VALUES (NEW.player, NEW.kind, NEW.topic, NEW.ended, 1,
                             NEW.won, NEW.lost, NEW.solved, NEW.guesses, NEW.head_starts, NEW.total)
    ON CONFLICT (player, kind, topic) DO UPDATE SET latest = max(latest, NEW.ended),
        games = games + 1, won = won + NEW.won, lost = lost + NEW.lost, solved = solved + NEW.solved,
        guesses = guesses + NEW.guesses, head_starts = head_starts + NEW.head_starts,
        total = total + NEW.total;
END;

CREATE TRIGGER record_item_removed AFTER DELETE ON record_items BEGIN
    UPDATE record_sums SET games = games - 1, won = won - OLD.won, lost = lost - OLD.lost,
        solved = solved - OLD.solved, guesses = guesses - OLD.guesses,
        head_starts = head_starts - OLD.head_starts, total = total - OLD.total
    WHERE player = OLD.player AND kind = OLD.kind AND topic = OLD.topic;
    DELETE FROM record_sums WHERE player = OLD.player AND kind = OLD.kind AND topic = OLD.topic AND games = 0;
END;
