CREATE TABLE leagues (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    ruleset TEXT NOT NULL,
    settings TEXT NOT NULL,
    state TEXT NOT NULL,
    -- A secret, from which the final's openings and dice come.
    seed BIGINT NOT NULL,
    -- Counts every change, so that a node knows whether its ratings are current.
    revision BIGINT NOT NULL,
    stored_games BIGINT NOT NULL,
    -- Whether its ladder plays.
    has_ladder BIGINT NOT NULL,
    -- The deadline, or the latest extension beyond it.
    due_at BIGINT,
    final_jobs BIGINT NOT NULL,
    final_began_at BIGINT
);

CREATE TABLE league_staff (
    league TEXT NOT NULL,
    player TEXT NOT NULL,
    PRIMARY KEY (league, player)
);
CREATE INDEX league_staff_by_player ON league_staff (player);

-- Number 0 holds the fixed opponents.
CREATE TABLE teams (
    id TEXT PRIMARY KEY,
    league TEXT NOT NULL,
    number BIGINT NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    join_key TEXT NOT NULL UNIQUE,
    entry TEXT,
    final_entry TEXT,
    versions BIGINT NOT NULL,
    -- Only a later version than this takes the place of `entry` when it passes its check.
    decided_version BIGINT NOT NULL,
    extension_at BIGINT,
    disqualified TEXT,
    UNIQUE (league, number)
);
CREATE INDEX teams_by_name ON teams (league, name_key);

-- A student, who has no player if they were imported and have not joined.
CREATE TABLE team_members (
    id TEXT PRIMARY KEY,
    league TEXT NOT NULL,
    team TEXT NOT NULL,
    player TEXT,
    name TEXT NOT NULL,
    student_id TEXT NOT NULL,
    -- From a roster: the address of the account that is to be theirs.
    email_key TEXT,
    UNIQUE (league, player)
);
CREATE INDEX team_members_by_team ON team_members (team);
CREATE INDEX team_members_by_player ON team_members (player) WHERE player IS NOT NULL;

CREATE TABLE league_entries (
    id TEXT PRIMARY KEY,
    league TEXT NOT NULL,
    team TEXT NOT NULL,
    -- From 1, or 0 for the house.
    version BIGINT NOT NULL,
    -- For the house, such as `house:easy`, with an empty hash.
    file_name TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    size BIGINT NOT NULL,
    language TEXT,
    state TEXT NOT NULL,
    log TEXT NOT NULL,
    takes_openings BIGINT NOT NULL,
    -- Null for what the staff have uploaded or imported, which is the league's.
    submitter TEXT,
    submitted_at BIGINT NOT NULL,
    UNIQUE (team, version, file_name)
);
CREATE INDEX league_entries_by_league ON league_entries (league);
CREATE INDEX league_entries_by_submitter ON league_entries (submitter) WHERE submitter IS NOT NULL;

-- In parts, so that a backup's chunk of rows stays small.
CREATE TABLE entry_files (
    entry TEXT NOT NULL,
    part BIGINT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (entry, part)
);

CREATE TABLE challenges (team TEXT NOT NULL, player TEXT NOT NULL, at BIGINT NOT NULL);
CREATE INDEX challenges_by_time ON challenges (at);

-- One with no league is a server's own.
CREATE TABLE runners (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    league TEXT,
    name TEXT NOT NULL,
    languages BIGINT NOT NULL,
    seen_at BIGINT
);

-- Work that remains. A job is deleted in the transaction that counts it.
CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    league TEXT NOT NULL,
    -- One bit, lower for the more urgent.
    kind BIGINT NOT NULL,
    -- Ids with blanks between them.
    entries TEXT NOT NULL,
    -- A bit for each language that it needs.
    languages BIGINT NOT NULL,
    games BIGINT NOT NULL,
    seed BIGINT NOT NULL,
    -- Of a visit.
    lobby TEXT,
    player TEXT,
    -- The person whom a visit is for.
    person TEXT,
    lease TEXT UNIQUE,
    leased_at BIGINT,
    -- When its lease ends, or its pause after a failure.
    available_at BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    problem TEXT NOT NULL,
    stuck BIGINT NOT NULL
);
CREATE INDEX jobs_in_order ON jobs (kind, id) WHERE stuck = 0;
CREATE INDEX jobs_by_league ON jobs (league, kind);
CREATE INDEX jobs_tried ON jobs (attempts) WHERE attempts > 0;

CREATE TABLE league_games (
    id TEXT PRIMARY KEY,
    league TEXT NOT NULL,
    stage TEXT NOT NULL,
    -- In seat order, with blanks between them.
    entries TEXT NOT NULL,
    record TEXT NOT NULL,
    at BIGINT NOT NULL
);
CREATE INDEX league_games_by_league ON league_games (league, id);

CREATE TABLE entry_games (
    entry TEXT NOT NULL,
    -- Sorts as the list is shown, from the highest.
    place TEXT NOT NULL,
    game TEXT NOT NULL,
    seat BIGINT NOT NULL,
    outcome TEXT NOT NULL,
    score BIGINT,
    forfeit TEXT,
    PRIMARY KEY (entry, place)
) WITHOUT ROWID;

CREATE TABLE entry_logs (
    game TEXT NOT NULL,
    seat BIGINT NOT NULL,
    entry TEXT NOT NULL,
    logs TEXT NOT NULL,
    PRIMARY KEY (game, seat)
);
CREATE INDEX entry_logs_by_entry ON entry_logs (entry);

-- The sums of one entry's results against another, or with an empty opponent of its solo games.
CREATE TABLE entry_scores (
    league TEXT NOT NULL,
    stage TEXT NOT NULL,
    entry TEXT NOT NULL,
    opponent TEXT NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    forfeits BIGINT NOT NULL,
    -- Solo scores, and their squares.
    total DOUBLE PRECISION NOT NULL,
    squares DOUBLE PRECISION NOT NULL,
    -- How long those games kept a runner.
    seconds DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (league, stage, entry, opponent)
) WITHOUT ROWID;

-- Whether it keeps its version of a script.
ALTER TABLE lobbies ADD pinned BIGINT NOT NULL DEFAULT 0;
