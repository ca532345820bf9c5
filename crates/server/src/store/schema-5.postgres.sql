-- 'admin' or 'organiser'.
ALTER TABLE players ADD role TEXT COLLATE "C";
CREATE INDEX players_with_a_role ON players (role) WHERE role IS NOT NULL;
-- A bot is banned also while its owner is.
ALTER TABLE players ADD banned_at BIGINT;
ALTER TABLE players ADD ban_reason TEXT COLLATE "C";
-- Set while a banned player may still have a seat or a lobby: when to look.
ALTER TABLE players ADD expel_at BIGINT;
CREATE INDEX players_to_expel ON players (expel_at) WHERE expel_at IS NOT NULL;
-- The name and the address as they are searched. Neither database can fold every letter's case, so
-- the server fills it in for older rows.
ALTER TABLE players ADD search_key TEXT COLLATE "C";
CREATE INDEX players_for_search ON players (id, search_key);
CREATE INDEX players_without_a_key ON players (id) WHERE search_key IS NULL;

ALTER TABLE tokens ADD created_at BIGINT;
ALTER TABLE tokens ADD user_agent TEXT COLLATE "C" NOT NULL DEFAULT '';

-- Who an account is at an OpenID Connect provider.
CREATE TABLE identities (
    issuer TEXT COLLATE "C" NOT NULL,
    subject TEXT COLLATE "C" NOT NULL,
    player TEXT COLLATE "C" NOT NULL,
    linked_at BIGINT NOT NULL,
    PRIMARY KEY (issuer, subject),
    UNIQUE (player, issuer)
);

-- Those that have begun, by the hash of the key that the browser keeps.
CREATE TABLE sign_ons (
    hash TEXT COLLATE "C" PRIMARY KEY,
    state TEXT COLLATE "C" NOT NULL,
    nonce TEXT COLLATE "C" NOT NULL,
    verifier TEXT COLLATE "C" NOT NULL,
    invite_hash TEXT COLLATE "C",
    -- The account to link, if that is what it is for.
    player TEXT COLLATE "C",
    expires_at BIGINT NOT NULL
);

CREATE TABLE invites (
    id TEXT COLLATE "C" PRIMARY KEY,
    hash TEXT COLLATE "C" NOT NULL UNIQUE,
    note TEXT COLLATE "C" NOT NULL,
    uses BIGINT NOT NULL,
    most_uses BIGINT NOT NULL,
    cancelled BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE password_resets (
    player TEXT COLLATE "C" PRIMARY KEY,
    hash TEXT COLLATE "C" NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

-- It has at most one row, whose id is 1.
CREATE TABLE site (
    id BIGINT PRIMARY KEY,
    name TEXT COLLATE "C" NOT NULL,
    notice TEXT COLLATE "C" NOT NULL,
    contact TEXT COLLATE "C" NOT NULL
);

-- Those that wait. `subject` is a player's id for a name, and a lobby's for a title.
CREATE TABLE reports (
    id TEXT COLLATE "C" PRIMARY KEY,
    subject TEXT COLLATE "C" NOT NULL,
    text TEXT COLLATE "C" NOT NULL,
    -- Whose name it is, or who was the host.
    player TEXT COLLATE "C" NOT NULL,
    -- A player's id, or else the hash of an address.
    reporter TEXT COLLATE "C" NOT NULL,
    reason TEXT COLLATE "C" NOT NULL,
    at BIGINT NOT NULL,
    UNIQUE (subject, text, reporter)
);

CREATE TABLE admin_log (
    id TEXT COLLATE "C" PRIMARY KEY,
    at BIGINT NOT NULL,
    -- Null for the operator.
    actor TEXT COLLATE "C",
    actor_name TEXT COLLATE "C" NOT NULL,
    act TEXT COLLATE "C" NOT NULL,
    subject TEXT COLLATE "C" NOT NULL,
    subject_name TEXT COLLATE "C" NOT NULL,
    detail TEXT COLLATE "C" NOT NULL
);
CREATE INDEX admin_log_by_subject ON admin_log (subject, id);

-- What administrators have chosen for a script's name: a version that they uploaded, or to retire it.
CREATE TABLE script_choices (
    name TEXT COLLATE "C" PRIMARY KEY,
    sha256 TEXT COLLATE "C",
    retired BIGINT NOT NULL
);

-- 'unlisted' or 'closed'.
ALTER TABLE lobbies ADD sanction TEXT COLLATE "C";
-- Whether an administrator has had its games taken out of the tallies and ratings.
ALTER TABLE matches ADD voided BIGINT NOT NULL DEFAULT 0;
