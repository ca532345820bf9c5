//! Amounts of money.

use std::fmt;
use std::str::FromStr;

use alloy_primitives::U256;

const DECIMALS: usize = 18;

/// An exact amount, read and shown in ether: `1.8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ether(pub(crate) U256);

impl Ether {
    /// No ether.
    pub const ZERO: Ether = Ether(U256::ZERO);
}

impl fmt::Display for Ether {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{:0>1$}", self.0.to_string(), DECIMALS + 1);
        let (whole, fraction) = digits.split_at(digits.len() - DECIMALS);
        match fraction.trim_end_matches('0') {
            "" => f.write_str(whole),
            fraction => write!(f, "{whole}.{fraction}"),
        }
    }
}

impl FromStr for Ether {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Ether, Self::Err> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let is_number = !matches!(text, "" | ".")
            && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        if !is_number || fraction.len() > DECIMALS {
            return Err("write an amount of ether with at most 18 decimals, such as 0.05");
        }
        let wei = U256::from_str_radix(&format!("{whole}{fraction:0<DECIMALS$}"), 10);
        wei.map(Ether).map_err(|_| "that is more ether than there can be")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_exact() {
        for text in ["0", "1", "1.8", "100", "0.000000000000000001"] {
            assert_eq!(text.parse::<Ether>().unwrap().to_string(), text);
        }
        assert_eq!(".5".parse(), Ok(Ether(U256::from(500_000_000_000_000_000_u64))));
        for text in ["", ".", "-1", "1e3", "1,5", "1_0", "0.0000000000000000001", &"9".repeat(80)] {
            assert!(text.parse::<Ether>().is_err(), "{text}");
        }
    }
}
