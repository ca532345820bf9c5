//! Python's strings for moves. Making a new one for each legal move would take most of a random game's time.

use std::fmt::{self, Display, Write};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

const SLOT_BITS: u32 = 12;

/// Each slot keeps the first text that comes to it, so the table never grows.
static KEPT: [PyOnceLock<(u64, Py<PyString>)>; 1 << SLOT_BITS] =
    [const { PyOnceLock::new() }; 1 << SLOT_BITS];

/// A text of up to eight bytes. No move holds a zero byte, so no two give one number.
#[derive(Default)]
struct Packed {
    bytes: u64,
    length: usize,
}

impl Write for Packed {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.length += text.len();
        if self.length > size_of::<u64>() {
            return Err(fmt::Error);
        }
        self.bytes = text.bytes().fold(self.bytes, |bytes, byte| bytes << 8 | u64::from(byte));
        Ok(())
    }
}

pub(crate) fn of_move(py: Python<'_>, next: impl Display) -> Bound<'_, PyString> {
    let make = || PyString::new(py, &next.to_string());
    let mut packed = Packed::default();
    if write!(packed, "{next}").is_err() {
        return make();
    }
    // Fibonacci hashing.
    let slot = packed.bytes.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS);
    let (bytes, kept) = KEPT[slot as usize].get_or_init(py, || (packed.bytes, make().unbind()));
    if *bytes == packed.bytes { kept.bind(py).clone() } else { make() }
}
