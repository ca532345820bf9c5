//! Building the services, joining them to each other, and running them.

mod connections;
mod router;
mod server;
mod services;
mod upkeep;
mod wiring;

pub use server::Server;
