-- Schema 3 for PostgreSQL. schema-3.sql says what each change is for.

ALTER TABLE games ADD remark TEXT COLLATE "C";

ALTER TABLE matches ADD discounted BIGINT NOT NULL DEFAULT 0;
CREATE INDEX matches_to_discount ON matches (lobby) WHERE struck = 1 AND discounted = 0;
UPDATE contests SET check_at = 0
WHERE lobby IN (SELECT lobby FROM matches WHERE struck = 1)
    AND number = (SELECT starts FROM lobbies WHERE id = contests.lobby);

ALTER TABLE contests ADD departures TEXT COLLATE "C" NOT NULL DEFAULT '[]';
ALTER TABLE lobbies ADD departures TEXT COLLATE "C" NOT NULL DEFAULT '[]';
ALTER TABLE lobbies ADD strangers BIGINT NOT NULL DEFAULT 0;
ALTER TABLE lobbies ADD orphaned BIGINT NOT NULL DEFAULT 0;

CREATE TABLE former_hosts (
    lobby TEXT COLLATE "C" NOT NULL,
    player TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (lobby, player)
);

ALTER TABLE members ADD takes_openings BIGINT NOT NULL DEFAULT 0;
ALTER TABLE members ADD holder TEXT COLLATE "C";
ALTER TABLE members ADD held_at BIGINT;

ALTER TABLE players ADD erase_at BIGINT;
CREATE INDEX players_to_erase ON players (erase_at) WHERE erase_at IS NOT NULL;
UPDATE players SET erase_at = 0 WHERE deleted = 1;
ALTER TABLE players ADD revoked_at BIGINT;
CREATE INDEX players_by_revocation ON players (revoked_at) WHERE revoked_at IS NOT NULL;

ALTER TABLE ratings ADD rated_at BIGINT;
ALTER TABLE ratings ADD settled_for BIGINT;
UPDATE ratings SET rated_at = 1000 * CAST(EXTRACT(EPOCH FROM now()) AS BIGINT);
UPDATE ratings SET settled_for = 432000000 * (1 + CAST(
    FLOOR((12100 - deviation * deviation) / (30177.87 * volatility * volatility)) AS BIGINT
)) WHERE settled = 1;

CREATE TABLE rating_log (
    ruleset TEXT COLLATE "C" NOT NULL,
    at BIGINT NOT NULL,
    game TEXT COLLATE "C" NOT NULL,
    sides TEXT COLLATE "C",
    fingerprint TEXT COLLATE "C",
    repeated BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (ruleset, at, game)
);
CREATE INDEX rating_log_by_fingerprint ON rating_log (fingerprint)
WHERE fingerprint IS NOT NULL AND repeated = 0;
INSERT INTO rating_log (ruleset, at, game)
SELECT DISTINCT ruleset, at, game FROM rated_games WHERE rating IS NOT NULL;

ALTER TABLE contests ADD rematch TEXT COLLATE "C" NOT NULL DEFAULT '[]';

ALTER TABLE nodes ADD audiences TEXT COLLATE "C" NOT NULL DEFAULT '{}';
