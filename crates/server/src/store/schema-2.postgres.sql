-- Schema 2 for PostgreSQL. schema-2.sql says what each change is for.

ALTER TABLE nodes ADD known_until BIGINT;
ALTER TABLE nodes ADD gaps TEXT COLLATE "C" NOT NULL DEFAULT '[]';

ALTER TABLE contests ADD revision BIGINT NOT NULL DEFAULT 0;
CREATE INDEX matches_by_round ON matches (lobby, contest, round);
