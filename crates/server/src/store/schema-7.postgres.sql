-- The versions of the house that have played in a stage of a league.
CREATE TABLE house_versions (
    league TEXT COLLATE "C" NOT NULL,
    stage TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    PRIMARY KEY (league, stage, version)
);

-- Until this schema, only version 1 had.
INSERT INTO house_versions
SELECT DISTINCT s.league, s.stage, 1 FROM entry_scores s JOIN league_entries e ON e.id = s.entry
WHERE e.version = 0;
