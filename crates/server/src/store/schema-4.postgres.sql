-- Every version of a script that has been on offer. Lobbies and matches name one as NAME@SHA256.
CREATE TABLE scripts (
    sha256 TEXT COLLATE "C" PRIMARY KEY,
    source TEXT COLLATE "C" NOT NULL,
    stored_at BIGINT NOT NULL
);
