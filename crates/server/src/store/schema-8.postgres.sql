-- Whether an entry imports Parlor's Python module, which only some runners have.
ALTER TABLE league_entries ADD needs_python_module BIGINT NOT NULL DEFAULT 0;
