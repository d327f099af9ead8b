-- Finished duels that wait for a player, with a result that is unseen or an offer of a rematch.
CREATE TABLE waiting (
    room     TEXT NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
    player   BLOB NOT NULL,
    since_ms INTEGER NOT NULL,
    PRIMARY KEY (room, player)
) STRICT;
CREATE INDEX waiting_player ON waiting (player, since_ms);
