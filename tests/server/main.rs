//! The server, through the real binary, on SQLite and on PostgreSQL.

#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

/// Declares a test that runs once on each database.
macro_rules! on_both_databases {
    ($(async fn $name:ident($database:ident) $body:block)*) => {$(
        mod $name {
            use super::*;

            async fn run($database: Database) $body

            #[tokio::test]
            async fn sqlite() {
                run(Database::sqlite()).await;
            }

            #[tokio::test]
            async fn postgres() {
                run(Database::postgres()).await;
            }
        }
    )*};
}

/// Runs plain `async fn`s, which rustfmt can format, as tests on each database.
macro_rules! run_on_both_databases {
    ($($name:ident),* $(,)?) => {
        on_both_databases! {$(
            async fn $name(database) {
                super::$name(database).await;
            }
        )*}
    };
}

mod accounts;
mod admin;
mod analysis;
mod boards;
mod clocks;
mod connect;
mod connections;
mod delays;
mod durability;
mod faults;
mod games;
mod growth;
mod league;
mod limits;
mod lobbies;
mod locks;
mod model;
mod newer;
mod nodes;
mod outside;
mod packages;
mod people;
mod released;
mod results;
mod schemas;
mod scripts;
mod sockets;
mod support;
mod terminal;
mod tournaments;
mod yahtzee_api;
