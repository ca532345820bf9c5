//! Where the module's randomness comes from.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

/// Without a seed, one is drawn from Python's `random`, so that `random.seed` repeats a whole program.
pub(crate) fn seed_or_any(py: Python<'_>, seed: Option<i128>) -> PyResult<u64> {
    static RANDOM_BITS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    match seed {
        Some(seed) => Ok(seed as u64),
        None => RANDOM_BITS.import(py, "random", "getrandbits")?.call1((64,))?.extract(),
    }
}
