//! Parlor's store, HTTP and WebSocket API, and scheduler.
