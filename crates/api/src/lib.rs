//! The wire types of Parlor's HTTP and WebSocket API.
