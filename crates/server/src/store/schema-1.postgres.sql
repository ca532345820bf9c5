-- Schema 1 for PostgreSQL. schema-1.sql says what each table holds.
-- Text is collated by its bytes, as SQLite's is, so that ids sort alike on both.

CREATE TABLE players (
    id TEXT COLLATE "C" PRIMARY KEY,
    name TEXT COLLATE "C" NOT NULL,
    kind TEXT COLLATE "C" NOT NULL,
    house TEXT COLLATE "C",
    email TEXT COLLATE "C",
    email_key TEXT COLLATE "C",
    password TEXT COLLATE "C",
    owner TEXT COLLATE "C",
    deleted BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    expires_at BIGINT
);
CREATE UNIQUE INDEX players_by_email ON players (email_key) WHERE email_key IS NOT NULL;
CREATE INDEX players_by_owner ON players (owner) WHERE owner IS NOT NULL;
CREATE INDEX players_by_expiry ON players (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE tokens (
    hash TEXT COLLATE "C" PRIMARY KEY,
    player TEXT COLLATE "C" NOT NULL,
    scope TEXT COLLATE "C" NOT NULL,
    expires_at BIGINT
);
CREATE INDEX tokens_by_player ON tokens (player);
CREATE INDEX tokens_by_expiry ON tokens (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE lobbies (
    id TEXT COLLATE "C" PRIMARY KEY,
    code TEXT COLLATE "C" NOT NULL UNIQUE,
    ruleset TEXT COLLATE "C" NOT NULL,
    host TEXT COLLATE "C" NOT NULL,
    host_key TEXT COLLATE "C",
    title TEXT COLLATE "C" NOT NULL,
    settings TEXT COLLATE "C" NOT NULL,
    locked BIGINT NOT NULL,
    listed BIGINT NOT NULL,
    finished BIGINT NOT NULL,
    waiting_at BIGINT,
    starts BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT
);
CREATE INDEX lobbies_listed ON lobbies (id) WHERE listed = 1;
CREATE INDEX lobbies_waiting ON lobbies (waiting_at) WHERE waiting_at IS NOT NULL;
CREATE INDEX lobbies_by_expiry ON lobbies (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX lobbies_by_host ON lobbies (host);

CREATE TABLE members (
    lobby TEXT COLLATE "C" NOT NULL,
    player TEXT COLLATE "C" NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    name_key TEXT COLLATE "C" NOT NULL,
    ordinal BIGINT NOT NULL,
    banned BIGINT NOT NULL DEFAULT 0,
    via TEXT COLLATE "C",
    reclaimed_at BIGINT,
    PRIMARY KEY (lobby, player),
    UNIQUE (lobby, name_key)
);
CREATE INDEX members_by_player ON members (player);

CREATE TABLE contests (
    lobby TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    plan TEXT COLLATE "C" NOT NULL,
    state TEXT COLLATE "C" NOT NULL,
    round BIGINT NOT NULL,
    released_round BIGINT NOT NULL,
    withdrawn TEXT COLLATE "C" NOT NULL,
    sponsor TEXT COLLATE "C",
    started_at BIGINT NOT NULL,
    ended_at BIGINT,
    check_at BIGINT,
    PRIMARY KEY (lobby, number)
);
CREATE INDEX contests_to_check ON contests (check_at) WHERE check_at IS NOT NULL;
CREATE INDEX contests_by_sponsor ON contests (sponsor) WHERE sponsor IS NOT NULL;

CREATE TABLE matches (
    id TEXT COLLATE "C" PRIMARY KEY,
    lobby TEXT COLLATE "C" NOT NULL,
    contest BIGINT NOT NULL,
    round BIGINT NOT NULL,
    bracket TEXT COLLATE "C" NOT NULL,
    sides TEXT COLLATE "C" NOT NULL,
    terms TEXT COLLATE "C" NOT NULL,
    state TEXT COLLATE "C" NOT NULL,
    struck BIGINT NOT NULL DEFAULT 0,
    series TEXT COLLATE "C" NOT NULL,
    game TEXT COLLATE "C"
);
CREATE INDEX matches_by_contest ON matches (lobby, contest, state);

CREATE TABLE games (
    id TEXT COLLATE "C" PRIMARY KEY,
    lobby TEXT COLLATE "C" NOT NULL,
    match_id TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    series TEXT COLLATE "C" NOT NULL,
    opening TEXT COLLATE "C" NOT NULL,
    result TEXT COLLATE "C",
    outcomes TEXT COLLATE "C",
    scores TEXT COLLATE "C",
    started_at BIGINT NOT NULL,
    ended_at BIGINT,
    check_at BIGINT
);
CREATE INDEX games_by_lobby ON games (lobby, id);
CREATE INDEX games_by_match ON games (match_id, number);
CREATE INDEX games_to_check ON games (check_at) WHERE check_at IS NOT NULL;

CREATE VIEW matches_now AS SELECT id, lobby, contest, round, bracket, sides, terms, state, struck,
    CASE WHEN state <> 'playing' THEN series
        ELSE (SELECT g.series FROM games g WHERE g.match_id = m.id ORDER BY g.number DESC LIMIT 1) END AS series,
    CASE WHEN state <> 'playing' THEN game
        ELSE (SELECT g.id FROM games g WHERE g.match_id = m.id ORDER BY g.number DESC LIMIT 1) END AS game
FROM matches m;

CREATE TABLE events (
    game TEXT COLLATE "C" NOT NULL,
    seq BIGINT NOT NULL,
    at BIGINT NOT NULL,
    body TEXT COLLATE "C" NOT NULL,
    next TEXT COLLATE "C",
    PRIMARY KEY (game, seq)
);

CREATE TABLE playing (
    player TEXT COLLATE "C" NOT NULL,
    match_id TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (player, match_id)
);

CREATE TABLE entries (
    player TEXT COLLATE "C" NOT NULL,
    match_id TEXT COLLATE "C" NOT NULL,
    side BIGINT NOT NULL,
    ruleset TEXT COLLATE "C" NOT NULL,
    rated BIGINT NOT NULL,
    PRIMARY KEY (player, match_id)
);
CREATE UNIQUE INDEX entries_rated ON entries (player, rated, match_id) WHERE rated = 1;

CREATE TABLE tallies (
    player TEXT COLLATE "C" NOT NULL,
    ruleset TEXT COLLATE "C" NOT NULL,
    outcome TEXT COLLATE "C" NOT NULL,
    games BIGINT NOT NULL,
    best_score BIGINT,
    PRIMARY KEY (player, ruleset, outcome)
);

CREATE TABLE ratings (
    player TEXT COLLATE "C" NOT NULL,
    ruleset TEXT COLLATE "C" NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    settled BIGINT NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (player, ruleset)
);
CREATE INDEX ratings_in_order ON ratings (ruleset, settled, rating);

CREATE TABLE rated_games (
    player TEXT COLLATE "C" NOT NULL,
    ruleset TEXT COLLATE "C" NOT NULL,
    game TEXT COLLATE "C" NOT NULL,
    at BIGINT NOT NULL,
    rating DOUBLE PRECISION,
    PRIMARY KEY (player, ruleset, game)
);

CREATE TABLE high_scores (
    player TEXT COLLATE "C" NOT NULL,
    ruleset TEXT COLLATE "C" NOT NULL,
    score BIGINT NOT NULL,
    game TEXT COLLATE "C" NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (player, ruleset)
);
CREATE INDEX high_scores_in_order ON high_scores (ruleset, score);

CREATE TABLE boards (
    id TEXT COLLATE "C" PRIMARY KEY,
    player_x TEXT COLLATE "C" NOT NULL,
    player_o TEXT COLLATE "C",
    cells TEXT COLLATE "C" NOT NULL,
    is_over BIGINT NOT NULL,
    version BIGINT NOT NULL,
    ordinal BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX boards_by_x ON boards (player_x, ordinal);
CREATE INDEX boards_by_o ON boards (player_o) WHERE player_o IS NOT NULL;

CREATE TABLE guesses (
    subject TEXT COLLATE "C" PRIMARY KEY,
    count BIGINT NOT NULL,
    ends_at BIGINT NOT NULL
);

CREATE TABLE nodes (id TEXT COLLATE "C" PRIMARY KEY, seen_at BIGINT NOT NULL);

CREATE TABLE presence (
    lobby TEXT COLLATE "C" NOT NULL,
    player TEXT COLLATE "C" NOT NULL,
    node TEXT COLLATE "C" NOT NULL,
    connected_at BIGINT,
    dropped_at BIGINT NOT NULL,
    polled_at BIGINT NOT NULL,
    PRIMARY KEY (lobby, player, node)
);

INSERT INTO facts (name, value) VALUES ('outage', 0);
