//! Boards, results and tables as text for a terminal. The command line and the Python module share them.

pub mod board;
pub mod result;
pub mod table;
