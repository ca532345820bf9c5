//! Ethereum addresses on the command line.

use std::ffi::OsStr;

use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use parlor_stake::Address;

/// Reads an address. Unlike clap's own parsers it does not repeat a wrong value, which may be a key.
pub(crate) fn address() -> impl TypedValueParser<Value = Address> {
    AddressParser
}

#[derive(Clone)]
struct AddressParser;

impl TypedValueParser for AddressParser {
    type Value = Address;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Address, clap::Error> {
        let text = value.to_string_lossy();
        let digits = text.strip_prefix("0x").unwrap_or(&text);
        // Mixed case carries a checksum (EIP-55).
        let is_mixed = digits != digits.to_lowercase() && digits != digits.to_uppercase();
        let problem = match text.parse::<Address>() {
            Ok(address) if !is_mixed || address.to_string().ends_with(digits) => {
                return Ok(address);
            }
            Ok(_) => "fails its checksum, so it has a typing mistake",
            Err(_) => "is no address, which is 0x and 40 hexadecimal digits",
        };
        let name = argument.map(ToString::to_string).unwrap_or_default();
        Err(command.clone().error(ErrorKind::ValueValidation, format!("'{name}' {problem}")))
    }
}
