-- Finished duels that wait for a player, with a result that is unseen or an offer of a rematch.
CREATE TABLE waiting (
    room     text COLLATE "C" NOT NULL REFERENCES rooms (code) ON DELETE CASCADE,
    player   bytea NOT NULL,
    since_ms bigint NOT NULL,
    PRIMARY KEY (room, player)
);
CREATE INDEX waiting_player ON waiting (player, since_ms);
