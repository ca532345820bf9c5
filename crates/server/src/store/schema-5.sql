-- 'admin' or 'organiser'.
ALTER TABLE players ADD role TEXT;
CREATE INDEX players_with_a_role ON players (role) WHERE role IS NOT NULL;
-- A bot is banned also while its owner is.
ALTER TABLE players ADD banned_at BIGINT;
ALTER TABLE players ADD ban_reason TEXT;
-- Set while a banned player may still have a seat or a lobby: when to look.
ALTER TABLE players ADD expel_at BIGINT;
CREATE INDEX players_to_expel ON players (expel_at) WHERE expel_at IS NOT NULL;
-- The name and the address as they are searched. Neither database can fold every letter's case, so
-- the server fills it in for older rows.
ALTER TABLE players ADD search_key TEXT;
CREATE INDEX players_for_search ON players (id, search_key);
CREATE INDEX players_without_a_key ON players (id) WHERE search_key IS NULL;

ALTER TABLE tokens ADD created_at BIGINT;
ALTER TABLE tokens ADD user_agent TEXT NOT NULL DEFAULT '';

-- Who an account is at an OpenID Connect provider.
CREATE TABLE identities (
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    player TEXT NOT NULL,
    linked_at BIGINT NOT NULL,
    PRIMARY KEY (issuer, subject),
    UNIQUE (player, issuer)
);

-- Those that have begun, by the hash of the key that the browser keeps.
CREATE TABLE sign_ons (
    hash TEXT PRIMARY KEY,
    state TEXT NOT NULL,
    nonce TEXT NOT NULL,
    verifier TEXT NOT NULL,
    invite_hash TEXT,
    -- The account to link, if that is what it is for.
    player TEXT,
    expires_at BIGINT NOT NULL
);

CREATE TABLE invites (
    id TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    note TEXT NOT NULL,
    uses BIGINT NOT NULL,
    most_uses BIGINT NOT NULL,
    cancelled BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE password_resets (
    player TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

-- It has at most one row, whose id is 1.
CREATE TABLE site (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    notice TEXT NOT NULL,
    contact TEXT NOT NULL
);

-- Those that wait. `subject` is a player's id for a name, and a lobby's for a title.
CREATE TABLE reports (
    id TEXT PRIMARY KEY,
    subject TEXT NOT NULL,
    text TEXT NOT NULL,
    -- Whose name it is, or who was the host.
    player TEXT NOT NULL,
    -- A player's id, or else the hash of an address.
    reporter TEXT NOT NULL,
    reason TEXT NOT NULL,
    at BIGINT NOT NULL,
    UNIQUE (subject, text, reporter)
);

CREATE TABLE admin_log (
    id TEXT PRIMARY KEY,
    at BIGINT NOT NULL,
    -- Null for the operator.
    actor TEXT,
    actor_name TEXT NOT NULL,
    act TEXT NOT NULL,
    subject TEXT NOT NULL,
    subject_name TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX admin_log_by_subject ON admin_log (subject, id);

-- What administrators have chosen for a script's name: a version that they uploaded, or to retire it.
CREATE TABLE script_choices (
    name TEXT PRIMARY KEY,
    sha256 TEXT,
    retired BIGINT NOT NULL
);

-- 'unlisted' or 'closed'.
ALTER TABLE lobbies ADD sanction TEXT;
-- Whether an administrator has had its games taken out of the tallies and ratings.
ALTER TABLE matches ADD voided BIGINT NOT NULL DEFAULT 0;
