//! `parlor stake`, through the real binary against a real anvil. Run `npm ci` in contracts/ first.
#![cfg(unix)]
#![allow(clippy::unwrap_used)]

mod agreement;
mod bots;
mod chain;
mod games;
mod keys;
mod serving;
mod trouble;
