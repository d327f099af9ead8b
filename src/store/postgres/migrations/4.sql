-- Finished duels that wait for a player, with a result that is unseen or an offer of a rematch.
CREATE TABLE waiting (
    room     text COLLATE "C" NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
    player   bytea NOT NULL,
    since_ms bigint NOT NULL,
    PRIMARY KEY (room, player)
);
CREATE INDEX waiting_player ON waiting (player, since_ms);

-- No node is running: see `schema.rs`. So nobody is present or queueing.
DROP TABLE later_duels, later_tickets;
DELETE FROM nodes;
ALTER TABLE presence DROP COLUMN host, DROP COLUMN guest;
ALTER TABLE tickets RENAME COLUMN rules TO wish;
ALTER TABLE tickets ADD COLUMN program boolean NOT NULL;
DROP FUNCTION bullpen_duel_finished CASCADE;

-- Tables are named for what they hold.
ALTER TABLE keepsakes RENAME TO drawn_values;
ALTER TABLE stints RENAME TO game_lengths;
ALTER TABLE marks RENAME TO record_items;
ALTER TABLE sums RENAME TO record_sums;

-- See `statement::checksum`. Older rows have none.
ALTER TABLE drawn_values ADD COLUMN checksum bigint;
ALTER TABLE racers ADD COLUMN checksum bigint;
ALTER TABLE results ADD COLUMN checksum bigint;

-- Each count gets a column of its own. `total` is the sum of a row's counts, an item being one game,
-- and so is a checksum that the triggers can keep up.
ALTER TABLE record_items RENAME COLUMN one TO won;
ALTER TABLE record_items RENAME COLUMN two TO lost;
ALTER TABLE record_items ADD COLUMN solved bigint NOT NULL DEFAULT 0, ADD COLUMN guesses bigint NOT NULL DEFAULT 0,
    ADD COLUMN head_starts bigint NOT NULL DEFAULT 0,
    ADD COLUMN total bigint NOT NULL DEFAULT 0, ADD COLUMN checksum bigint;
UPDATE record_items SET total = 1 + won + lost;
UPDATE record_items SET solved = lost, lost = 0 WHERE kind = 'race';
UPDATE record_items SET guesses = won, won = 0 WHERE kind = 'solved';
ALTER TABLE record_sums RENAME COLUMN one TO won;
ALTER TABLE record_sums RENAME COLUMN two TO lost;
ALTER TABLE record_sums ADD COLUMN solved bigint NOT NULL DEFAULT 0, ADD COLUMN guesses bigint NOT NULL DEFAULT 0,
    ADD COLUMN head_starts bigint NOT NULL DEFAULT 0,
    ADD COLUMN total bigint NOT NULL DEFAULT 0;
UPDATE record_sums SET total = games + won + lost;
UPDATE record_sums SET solved = lost, lost = 0 WHERE kind = 'race';
UPDATE record_sums SET guesses = won, won = 0 WHERE kind = 'solved';

CREATE OR REPLACE FUNCTION bullpen_mark_added() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO record_sums VALUES (NEW.player, NEW.kind, NEW.topic, NEW.ended, 1,
                             NEW.won, NEW.lost, NEW.solved, NEW.guesses, NEW.head_starts, NEW.total)
    ON CONFLICT (player, kind, topic) DO UPDATE SET latest = greatest(record_sums.latest, NEW.ended),
        games = record_sums.games + 1, won = record_sums.won + NEW.won, lost = record_sums.lost + NEW.lost,
        solved = record_sums.solved + NEW.solved, guesses = record_sums.guesses + NEW.guesses,
        head_starts = record_sums.head_starts + NEW.head_starts, total = record_sums.total + NEW.total;
    RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION bullpen_mark_removed() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    UPDATE record_sums SET games = games - 1, won = won - OLD.won, lost = lost - OLD.lost,
        solved = solved - OLD.solved, guesses = guesses - OLD.guesses,
        head_starts = head_starts - OLD.head_starts, total = total - OLD.total
    WHERE player = OLD.player AND kind = OLD.kind AND topic = OLD.topic;
    DELETE FROM record_sums WHERE player = OLD.player AND kind = OLD.kind AND topic = OLD.topic AND games = 0;
    RETURN NULL;
END $$;
