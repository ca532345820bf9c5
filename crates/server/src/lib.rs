//! Parlor's server: the store, the HTTP and WebSocket API, and the scheduler.
//!
//! ```no_run
//! # async fn serve() -> Result<(), parlor_server::Error> {
//! let server = parlor_server::Server::bind(parlor_server::Config::default()).await?;
//! println!("{}", server.url());
//! server.run(std::future::pending()).await
//! # }
//! ```

mod accounts;
mod analysis;
mod app;
mod cluster;
mod compat;
mod config;
mod game;
mod health;
mod http;
mod ids;
mod limits;
mod live;
mod lobby;
mod metrics;
mod problem;
mod server;
mod stakes;
mod store;
mod text;
mod time;
mod upkeep;

pub use accounts::passwords::reset_password;
pub use config::{Config, WebApp};
pub use server::{Error, Server};
pub use stakes::Stakes;
pub use store::backup;
