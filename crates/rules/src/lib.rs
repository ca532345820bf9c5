//! The rules, notation and records of Parlor's games.
