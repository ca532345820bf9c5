//! `parlor stake`, through the real binary against a real anvil. Run `npm ci` in contracts/ first.
#![cfg(unix)]
#![allow(clippy::unwrap_used)]

mod agreement;
mod bots;
mod chain;
mod games;
mod hosted;
mod keys;
mod listing;
mod proxy;
mod reorganising;
mod serving;
mod soak;
mod trouble;
