//! The contract's named errors, in words.

use alloy_primitives::keccak256;

macro_rules! reverts {
    ($($name:ident $arguments:literal => $words:literal,)+) => {
        /// Why the contract refuses an action. Each has the name of the contract's own error.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
        #[non_exhaustive]
        pub enum Revert {
            $(#[doc = concat!("Says: \"", $words, "\".")] #[error($words)] $name,)+
        }

        const SIGNATURES: &[(&str, Revert)] =
            &[$((concat!(stringify!($name), $arguments), Revert::$name),)+];
    };
}

reverts! {
    InvalidTerms "()" => "the stake must be below 2^128 wei, and the move timeout at most 365 days",
    WrongAmount "(uint256,uint256)" => "the amount sent is not the stake",
    InvalidMark "()" => "the mark must be X or O",
    GameStillLive "()" => "your last game is still live; finish or cancel it first",
    NoSuchGame "()" => "that address has created no game",
    OwnGame "()" => "you cannot join your own game",
    GameNotStarted "()" => "nobody has joined that game yet",
    GameAlreadyStarted "()" => "that game has already started",
    GameOver "()" => "that game is over",
    NotAPlayer "()" => "you are not a player in that game",
    NotYourTurn "()" => "it is not your turn",
    InvalidCell "(uint8)" => "the cells are 0 to 8",
    CellTaken "(uint8)" => "that cell is taken",
    TimeIsUp "(uint40)" => "your time for this move has run out",
    TimeIsNotUp "(uint40)" => "the player to move still has time",
    NotOwner "()" => "only the contract's owner can withdraw its fees",
    NothingToWithdraw "()" => "there is nothing to withdraw",
    ZeroAddress "()" => "ether sent to the zero address would be lost",
    PaymentRejected "()" => "the recipient rejects ether; name another address",
}

impl Revert {
    pub(crate) fn decode(data: &[u8]) -> Option<Revert> {
        let found = SIGNATURES.iter().find(|(text, _)| data.starts_with(&keccak256(text)[..4]));
        found.map(|&(_, revert)| revert)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn every_error_of_the_contract_has_words() {
        let abi: Vec<Value> = serde_json::from_str(include_str!("../compiled/abi.json")).unwrap();
        let errors: Vec<_> = abi.iter().filter(|entry| entry["type"] == "error").collect();
        for error in &errors {
            let inputs = error["inputs"].as_array().unwrap().iter();
            let types: Vec<_> = inputs.map(|input| input["type"].as_str().unwrap()).collect();
            let name = error["name"].as_str().unwrap();
            let revert = Revert::decode(&keccak256(format!("{name}({})", types.join(",")))[..]);
            assert_eq!(format!("{revert:?}"), format!("Some({name})"));
        }
        assert_eq!(errors.len(), SIGNATURES.len());
    }
}
