-- What a node knows of gaps in its service: those of the last few seconds, and up to when it knows.
ALTER TABLE nodes ADD known_until BIGINT;
ALTER TABLE nodes ADD gaps TEXT NOT NULL DEFAULT '[]';

-- Counts the times that a match of the contest was struck. Between those, a past round cannot change.
ALTER TABLE contests ADD revision BIGINT NOT NULL DEFAULT 0;
CREATE INDEX matches_by_round ON matches (lobby, contest, round);
