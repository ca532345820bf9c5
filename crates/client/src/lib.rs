//! A client for a Parlor server that mends its own connection.
