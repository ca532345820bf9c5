//! Positions as bytes, for learning. `parlor_games.arrays` gives them their shapes as NumPy arrays.

mod any_encoding;
mod batch;
mod built_in;
mod bundled;
mod encoding;

use std::path::PathBuf;
use std::sync::Arc;

use any_encoding::AnyEncoding;
use batch::AnyBatch;
use parlor_rules::{Rules, Seat};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::position::Position;
use crate::rulesets;

/// Failing to allocate would end the interpreter.
const MOST_GAMES: usize = 1 << 20;

/// One ruleset's numbered moves and observations, at one size of table.
#[pyclass(module = "parlor_games._native", frozen)]
pub(crate) struct Encoder {
    rules: Rules,
    #[pyo3(get)]
    seats: u8,
    encoding: Arc<dyn AnyEncoding>,
}

impl Encoder {
    fn ensure_own(&self, position: &Position) -> PyResult<()> {
        let (rules, seats) = (position.rules(), position.seats());
        if (rules, seats) == (self.rules, self.seats) {
            return Ok(());
        }
        Err(PyValueError::new_err(format!(
            "this encoding is of {} for {}, and the position is of {rules} for {seats}",
            self.rules, self.seats
        )))
    }
}

#[pymethods]
impl Encoder {
    #[new]
    fn new(ruleset: PathBuf, seats: Option<i64>) -> PyResult<Encoder> {
        let start = rulesets::start(rulesets::find(&ruleset)?, seats)?;
        let rules = start.rules();
        let encoding = built_in::encoding(&start).or_else(|| bundled::encoding(&start));
        let encoding = encoding.ok_or_else(|| {
            PyValueError::new_err(format!(
                "{rules} has no arrays, since a script does not list all its moves or say what \
                 its board is; use Position, whose state() you can encode yourself"
            ))
        })?;
        Ok(Encoder { rules, seats: start.seats(), encoding })
    }

    #[getter]
    fn ruleset(&self) -> &'static str {
        self.rules.name()
    }

    #[getter]
    fn moves(&self) -> Vec<String> {
        self.encoding.moves()
    }

    #[getter]
    fn shape(&self) -> Vec<usize> {
        self.encoding.shape().to_vec()
    }

    #[getter]
    fn highest(&self) -> u8 {
        self.encoding.highest()
    }

    fn observe<'py>(
        &self,
        py: Python<'py>,
        position: &Position,
        seat: u8,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        self.ensure_own(position)?;
        if seat >= self.seats {
            return Err(PyValueError::new_err(format!("there is no seat {seat}")));
        }
        PyByteArray::new_with(py, self.encoding.shape().iter().product(), |out| {
            self.encoding.observe(position.game(), Seat(seat), out);
            Ok(())
        })
    }

    fn mask<'py>(&self, py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyByteArray>> {
        self.ensure_own(position)?;
        PyByteArray::new_with(py, self.encoding.actions(), |out| {
            self.encoding.mask(position.game(), out);
            Ok(())
        })
    }
}

/// Many games that are stepped together. Each step's answer is laid out as `batch.rs` says.
#[pyclass(module = "parlor_games._native")]
pub(crate) struct Games(Box<dyn AnyBatch>);

#[pymethods]
impl Games {
    #[new]
    fn new(py: Python<'_>, encoder: &Encoder, count: i64, seed: u64) -> PyResult<Games> {
        let count = usize::try_from(count).ok().filter(|count| (1..=MOST_GAMES).contains(count));
        let count = count.ok_or_else(|| {
            PyValueError::new_err(format!("a batch holds from 1 to {MOST_GAMES} games"))
        })?;
        let encoding = encoder.encoding.clone();
        Ok(Games(py.detach(|| encoding.batch(count, seed))))
    }

    fn look<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.0.answer_size(), |out| {
            py.detach(|| self.0.look(out));
            Ok(())
        })
    }

    /// `actions` has an `i64` for each game, in this machine's byte order.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.0.answer_size(), |out| {
            py.detach(|| self.0.step(actions.as_chunks().0, out))
        })
    }
}
