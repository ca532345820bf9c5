//! Parlor's server: the store, the HTTP and WebSocket API, and the scheduler.
//!
//! Its modules are layers, each of which imports only those below it; docs/architecture.md lists them.
//!
//! ```no_run
//! # async fn serve() -> Result<(), parlor_server::Error> {
//! let server = parlor_server::Server::bind(parlor_server::Config::default()).await?;
//! println!("{}", server.url());
//! server.run(std::future::pending()).await
//! # }
//! ```

mod accounts;
mod admin;
mod analysis;
mod boards;
mod cluster;
mod compat;
mod config;
mod edge;
mod erasure;
mod error;
mod game;
mod health;
mod http;
mod ids;
mod league;
mod limits;
mod live;
mod lobby;
mod metrics;
mod packages;
mod personal_data;
mod presence;
mod problem;
mod reads;
mod results;
mod scripts;
mod search;
mod sign_on;
mod site;
mod stakes;
mod startup;
mod store;
mod tasks;
mod text;
mod time;

pub use accounts::reset_password;
pub use admin::Operator;
pub use config::{Config, RunnerCommand, SignOnConfig, WebApp};
pub use error::Error;
pub use stakes::Stakes;
pub use startup::Server;
pub use store::backup;
