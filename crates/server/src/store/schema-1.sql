-- Times are milliseconds since 1970, flags are 0 or 1, and documents are JSON.
-- On PostgreSQL, WITHOUT ROWID is left out and text is collated by its bytes.

-- A guest, an account (with an email address), an account's bot (with an owner) or a house player.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    house TEXT,
    email TEXT,
    email_key TEXT,
    password TEXT,
    owner TEXT,
    deleted BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    -- When a player who has still not played is forgotten.
    expires_at BIGINT
) WITHOUT ROWID;
CREATE UNIQUE INDEX players_by_email ON players (email_key) WHERE email_key IS NOT NULL;
CREATE INDEX players_by_owner ON players (owner) WHERE owner IS NOT NULL;
CREATE INDEX players_by_expiry ON players (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    scope TEXT NOT NULL,
    expires_at BIGINT
) WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player);
CREATE INDEX tokens_by_expiry ON tokens (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE lobbies (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    ruleset TEXT NOT NULL,
    host TEXT NOT NULL,
    host_key TEXT,
    title TEXT NOT NULL,
    settings TEXT NOT NULL,
    locked BIGINT NOT NULL,
    listed BIGINT NOT NULL,
    finished BIGINT NOT NULL,
    -- When a quick match's host last said that they still wait.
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
    lobby TEXT NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    ordinal BIGINT NOT NULL,
    banned BIGINT NOT NULL DEFAULT 0,
    via TEXT,
    reclaimed_at BIGINT,
    PRIMARY KEY (lobby, player),
    UNIQUE (lobby, name_key)
) WITHOUT ROWID;
CREATE INDEX members_by_player ON members (player);

-- One start of a lobby.
CREATE TABLE contests (
    lobby TEXT NOT NULL,
    number BIGINT NOT NULL,
    plan TEXT NOT NULL,
    state TEXT NOT NULL,
    round BIGINT NOT NULL,
    released_round BIGINT NOT NULL,
    withdrawn TEXT NOT NULL,
    -- The host, while house players play each other on their behalf.
    sponsor TEXT,
    started_at BIGINT NOT NULL,
    ended_at BIGINT,
    -- Set while it may have a step to take, for any node to pick up.
    check_at BIGINT,
    PRIMARY KEY (lobby, number)
);
CREATE INDEX contests_to_check ON contests (check_at) WHERE check_at IS NOT NULL;
CREATE INDEX contests_by_sponsor ON contests (sponsor) WHERE sponsor IS NOT NULL;

CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    lobby TEXT NOT NULL,
    contest BIGINT NOT NULL,
    round BIGINT NOT NULL,
    bracket TEXT NOT NULL,
    sides TEXT NOT NULL,
    terms TEXT NOT NULL,
    state TEXT NOT NULL,
    -- Struck from the standings, to be played again.
    struck BIGINT NOT NULL DEFAULT 0,
    -- The tally and the last game. They lag while the match is in play: read `matches_now`.
    series TEXT NOT NULL,
    game TEXT
);
CREATE INDEX matches_by_contest ON matches (lobby, contest, state);

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    lobby TEXT NOT NULL,
    match_id TEXT NOT NULL,
    number BIGINT NOT NULL,
    -- The match's tally before this game, which also gives its seating.
    series TEXT NOT NULL,
    opening TEXT NOT NULL,
    result TEXT,
    -- By side: the initial of each outcome, and the scores of a game that has them.
    outcomes TEXT,
    scores TEXT,
    started_at BIGINT NOT NULL,
    ended_at BIGINT,
    -- Set while it is unfinished: when some node should make sure that its clock is watched.
    check_at BIGINT
) WITHOUT ROWID;
CREATE INDEX games_by_lobby ON games (lobby, id);
CREATE INDEX games_by_match ON games (match_id, number);
CREATE INDEX games_to_check ON games (check_at) WHERE check_at IS NOT NULL;

-- A game's end writes nothing that can be read from its own row or the next game's.
CREATE VIEW matches_now AS SELECT id, lobby, contest, round, bracket, sides, terms, state, struck,
    CASE WHEN state <> 'playing' THEN series
        ELSE (SELECT g.series FROM games g WHERE g.match_id = m.id ORDER BY g.number DESC LIMIT 1) END AS series,
    CASE WHEN state <> 'playing' THEN game
        ELSE (SELECT g.id FROM games g WHERE g.match_id = m.id ORDER BY g.number DESC LIMIT 1) END AS game
FROM matches m;

-- All that happens in a game. Its key is what gives a race one winner.
CREATE TABLE events (
    game TEXT NOT NULL,
    seq BIGINT NOT NULL,
    at BIGINT NOT NULL,
    body TEXT NOT NULL,
    -- On a game's last event, the game that follows it.
    next TEXT,
    PRIMARY KEY (game, seq)
) WITHOUT ROWID;

CREATE TABLE playing (
    player TEXT NOT NULL,
    match_id TEXT NOT NULL,
    PRIMARY KEY (player, match_id)
) WITHOUT ROWID;

-- Every match that a player has begun. It has a rowid, or SQLite would never use its second index.
CREATE TABLE entries (
    player TEXT NOT NULL,
    match_id TEXT NOT NULL,
    side BIGINT NOT NULL,
    ruleset TEXT NOT NULL,
    rated BIGINT NOT NULL,
    PRIMARY KEY (player, match_id)
);
CREATE UNIQUE INDEX entries_rated ON entries (player, rated, match_id) WHERE rated = 1;

-- Sums of outcomes, so that a profile costs the same however long its history.
CREATE TABLE tallies (
    player TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    outcome TEXT NOT NULL,
    games BIGINT NOT NULL,
    best_score BIGINT,
    PRIMARY KEY (player, ruleset, outcome)
) WITHOUT ROWID;

CREATE TABLE ratings (
    player TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    settled BIGINT NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (player, ruleset)
) WITHOUT ROWID;
CREATE INDEX ratings_in_order ON ratings (ruleset, settled, rating);

CREATE TABLE rated_games (
    player TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    game TEXT NOT NULL,
    at BIGINT NOT NULL,
    -- Null for a solo game.
    rating DOUBLE PRECISION,
    PRIMARY KEY (player, ruleset, game)
) WITHOUT ROWID;

CREATE TABLE high_scores (
    player TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    score BIGINT NOT NULL,
    game TEXT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (player, ruleset)
) WITHOUT ROWID;
CREATE INDEX high_scores_in_order ON high_scores (ruleset, score);

-- The unrefereed boards of the tic-tac-toe REST API.
CREATE TABLE boards (
    id TEXT PRIMARY KEY,
    player_x TEXT NOT NULL,
    player_o TEXT,
    cells TEXT NOT NULL,
    is_over BIGINT NOT NULL,
    version BIGINT NOT NULL,
    ordinal BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX boards_by_x ON boards (player_x, ordinal);
CREATE INDEX boards_by_o ON boards (player_o) WHERE player_o IS NOT NULL;

-- Wrong guesses at codes and passwords, counted across all nodes.
CREATE TABLE guesses (
    subject TEXT PRIMARY KEY,
    count BIGINT NOT NULL,
    ends_at BIGINT NOT NULL
) WITHOUT ROWID;

CREATE TABLE nodes (id TEXT PRIMARY KEY, seen_at BIGINT NOT NULL) WITHOUT ROWID;

-- What each node knows of a player's whereabouts.
CREATE TABLE presence (
    lobby TEXT NOT NULL,
    player TEXT NOT NULL,
    node TEXT NOT NULL,
    connected_at BIGINT,
    dropped_at BIGINT NOT NULL,
    polled_at BIGINT NOT NULL,
    PRIMARY KEY (lobby, player, node)
) WITHOUT ROWID;

INSERT INTO facts (name, value) VALUES ('outage', 0);
