-- A room's head. An append locks it and checks `seq`, so that two nodes never splice histories.
-- `at` and `due_at` are game time in milliseconds; `finished_at` is seconds since 1970.
CREATE TABLE rooms (
    code        text COLLATE "C" PRIMARY KEY,
    number      bigint GENERATED ALWAYS AS IDENTITY,
    seq         integer NOT NULL,
    due_at      bigint,
    finished_at bigint
);
CREATE INDEX rooms_due ON rooms (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX rooms_finished ON rooms (finished_at) WHERE finished_at IS NOT NULL;

CREATE TABLE log (
    room   text COLLATE "C" NOT NULL,
    seq    integer NOT NULL,
    at     bigint NOT NULL,
    due_at bigint,
    format integer NOT NULL,
    events text NOT NULL,
    PRIMARY KEY (room, seq)
);

-- Apart from `rooms`, so that a guess does not rewrite the index by player.
CREATE TABLE seats (
    room     text COLLATE "C" NOT NULL,
    seat     smallint NOT NULL,
    player   bytea,
    finished boolean NOT NULL,
    number   bigint NOT NULL,
    PRIMARY KEY (room, seat)
);
CREATE INDEX seats_player ON seats (player, finished, number) WHERE player IS NOT NULL;

-- Running sums, which outlive the games that they count.
CREATE TABLE tallies (
    level           text NOT NULL,
    rules           text NOT NULL,
    games           bigint NOT NULL,
    people_won      bigint NOT NULL,
    bot_won         bigint NOT NULL,
    people_solved   bigint NOT NULL,
    solving_guesses bigint NOT NULL,
    hinted          bigint NOT NULL,
    PRIMARY KEY (level, rules)
);

-- Game time, which the nodes' heartbeats advance.
CREATE TABLE clock (game_time bigint NOT NULL, beat_at timestamptz NOT NULL);
INSERT INTO clock VALUES (0, now());

-- Leases run in game time, so that an outage of the database ends none. Presence and tickets go
-- with their node's lease.
CREATE TABLE nodes (id bigint PRIMARY KEY, expires_at bigint NOT NULL);

CREATE TABLE presence (
    room  text COLLATE "C" NOT NULL,
    node  bigint NOT NULL REFERENCES nodes ON DELETE CASCADE,
    host  boolean NOT NULL,
    guest boolean NOT NULL,
    PRIMARY KEY (room, node)
);

CREATE TABLE tickets (
    id     bigint PRIMARY KEY,
    number bigint GENERATED ALWAYS AS IDENTITY,
    node   bigint NOT NULL REFERENCES nodes ON DELETE CASCADE,
    player bytea NOT NULL,
    name   text NOT NULL,
    rules  text NOT NULL,
    room   text
);
