//! Parlor's house players and solvers.
