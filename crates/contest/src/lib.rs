//! Parlor's referee, clocks, pairings, standings and statistics.
