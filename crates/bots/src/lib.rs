//! Bot programs as child processes, and their line protocols.
