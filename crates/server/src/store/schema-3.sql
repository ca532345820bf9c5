-- Why a finished game counts for less than others.
ALTER TABLE games ADD remark TEXT;

-- Whether a struck match's games have been taken out of the tallies and ratings.
ALTER TABLE matches ADD discounted BIGINT NOT NULL DEFAULT 0;
CREATE INDEX matches_to_discount ON matches (lobby) WHERE struck = 1 AND discounted = 0;
UPDATE contests SET check_at = 0
WHERE lobby IN (SELECT lobby FROM matches WHERE struck = 1)
    AND number = (SELECT starts FROM lobbies WHERE id = contests.lobby);

-- How each of `withdrawn` went, and the latest to go from a lobby.
ALTER TABLE contests ADD departures TEXT NOT NULL DEFAULT '[]';
ALTER TABLE lobbies ADD departures TEXT NOT NULL DEFAULT '[]';
-- Whether a quick match has been made there, and whether the host is deleted.
ALTER TABLE lobbies ADD strangers BIGINT NOT NULL DEFAULT 0;
ALTER TABLE lobbies ADD orphaned BIGINT NOT NULL DEFAULT 0;

-- Each may still hold a host key, or be the present host in another browser.
CREATE TABLE former_hosts (
    lobby TEXT NOT NULL,
    player TEXT NOT NULL,
    PRIMARY KEY (lobby, player)
) WITHOUT ROWID;

ALTER TABLE members ADD takes_openings BIGINT NOT NULL DEFAULT 0;
-- The one copy of a bot that plays the seat, and when it last asked to.
ALTER TABLE members ADD holder TEXT;
ALTER TABLE members ADD held_at BIGINT;

-- Set while a deleted player may still have a seat, a lobby or a result: when to look.
ALTER TABLE players ADD erase_at BIGINT;
CREATE INDEX players_to_erase ON players (erase_at) WHERE erase_at IS NOT NULL;
UPDATE players SET erase_at = 0 WHERE deleted = 1;
-- When a token of theirs last ended, for every node to see to their sockets.
ALTER TABLE players ADD revoked_at BIGINT;
CREATE INDEX players_by_revocation ON players (revoked_at) WHERE revoked_at IS NOT NULL;

-- When idle time began, and how much of it makes a settled rating provisional.
ALTER TABLE ratings ADD rated_at BIGINT;
ALTER TABLE ratings ADD settled_for BIGINT;
UPDATE ratings SET rated_at = 1000 * unixepoch();
UPDATE ratings SET settled_for = 432000000 * (1 + CAST(
    (12100 - deviation * deviation) / (30177.87 * volatility * volatility) AS BIGINT
)) WHERE settled = 1;

-- Every rated game in the order in which it was rated, so that what followed one can be done again.
CREATE TABLE rating_log (
    ruleset TEXT NOT NULL,
    at BIGINT NOT NULL,
    game TEXT NOT NULL,
    -- Each player's rank, and rating before it. For games older than this table, null until needed.
    sides TEXT,
    -- Of a game between bots. A repeat of an earlier one is logged, but not rated.
    fingerprint TEXT,
    repeated BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (ruleset, at, game)
) WITHOUT ROWID;
CREATE INDEX rating_log_by_fingerprint ON rating_log (fingerprint)
WHERE fingerprint IS NOT NULL AND repeated = 0;
INSERT INTO rating_log (ruleset, at, game)
SELECT DISTINCT ruleset, at, game FROM rated_games WHERE rating IS NOT NULL;

-- Those who have asked for a rematch.
ALTER TABLE contests ADD rematch TEXT NOT NULL DEFAULT '[]';

-- How many watch each game through this node.
ALTER TABLE nodes ADD audiences TEXT NOT NULL DEFAULT '{}';
