//! Tic-tac-toe for ether: the compiled contract, and its client for any JSON-RPC node.
//!
//! Spending takes two steps, so that a person can be asked in between. [`Wallet::prepare`] tries an
//! [`Action`] on the node and prices it; [`Payment::send`] signs it once and waits for its block.
//! A [`Watch`] then follows the game to its end, and a [`Listing`] finds the games of others.
//!
//! ```no_run
//! # async fn create(contract: parlor_stake::Address, key: &str) -> Result<(), parlor_stake::Error> {
//! use parlor_stake::{Action, Contract, Key, Mark, Node, Wallet};
//!
//! let node = Node::connect("http://127.0.0.1:8545", Some(31337)).await?;
//! let contract = Contract::at(node.clone(), contract).await?;
//! let wallet = Wallet::new(node, Key::from_hex(key)?);
//! let payment = wallet.prepare(contract.request(Action::Create(Mark::X))).await?;
//! println!("{} ether, and up to {} for gas", payment.value(), payment.most_gas_cost());
//! payment.send(std::time::Duration::from_secs(120)).await?;
//! # Ok(()) }
//! ```

mod abi;
mod answer;
mod contract;
mod delivery;
mod error;
mod ether;
mod finality;
mod game;
mod key;
mod keystore;
mod listing;
mod local;
mod logs;
mod node;
mod pace;
mod receipt;
mod revert;
mod transaction;
mod wallet;
mod watch;

pub use alloy_primitives::{Address, TxHash};
pub use contract::{Action, Contract, Request, Terms};
pub use error::Error;
pub use ether::Ether;
pub use finality::Finality;
pub use game::{Game, Mark, Phase};
pub use key::Key;
pub use listing::{Findings, Listing};
pub use local::LocalChain;
pub use node::Node;
pub use receipt::Receipt;
pub use revert::Revert;
pub use wallet::{Payment, Wallet};
pub use watch::{Sight, Watch};
