//! What the server knows of staked games: where they are. It holds no key and no stake.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use parlor_api::{ChainAnswer, ChainRequest, Error};

type Relay = dyn Fn(ChainRequest) -> BoxFuture<'static, Result<ChainAnswer, Error>> + Send + Sync;

/// The chain and the contract that the web app is told about.
#[derive(Clone)]
pub struct Stakes {
    pub(crate) chain: u64,
    pub(crate) contract: String,
    pub(crate) relay: Option<Arc<Relay>>,
}

impl Stakes {
    /// The contract at this address, on the chain with this id.
    pub fn new(chain: u64, contract: String) -> Stakes {
        Stakes { chain, contract, relay: None }
    }

    /// Lets any visitor use the chain through `relay`, with no wallet. It is for play money only.
    pub fn with_relay<F>(self, relay: impl Fn(ChainRequest) -> F + Send + Sync + 'static) -> Stakes
    where
        F: Future<Output = Result<ChainAnswer, Error>> + Send + 'static,
    {
        Stakes { relay: Some(Arc::new(move |request| Box::pin(relay(request)))), ..self }
    }
}
