//! The class `Position`. Its doc comments are what Python's `help` shows.

mod origin;

use std::any::Any;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use origin::Origin;
use parlor_rules::{Rules, Turn};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, intern};
use rand::SeedableRng;
use serde::Serialize;

use crate::chance::{Random, seed_or_any};
use crate::error::{ScriptError, raise};
use crate::history::{AnyHistory, Begin};
use crate::turn::{self, Told};
use crate::{html, rulesets};

/// A game of any ruleset, at some point in it.
///
/// `ruleset` is a name such as "uttt", or the path of a script's .js file. Two play, unless `seats`
/// or the ruleset says otherwise. `moves` are played at once.
#[pyclass(module = "parlor_games")]
pub(crate) struct Position {
    origin: Origin,
    history: Box<dyn AnyHistory>,
}

impl Position {
    pub(crate) fn rules(&self) -> Rules {
        self.origin.position().rules()
    }

    pub(crate) fn game(&self) -> &dyn Any {
        self.history.game()
    }

    fn after(origin: Origin, moves: &[String]) -> PyResult<Position> {
        let history = origin.position().visit(Begin);
        let mut position = Position { origin, history };
        moves.iter().try_for_each(|text| position.play(text))?;
        Ok(position)
    }

    fn of_message(text: &str) -> PyResult<Position> {
        match turn::read(text)? {
            Told::Everything(start, moves) => Position::after(Origin::Start(start.into()), &moves),
            Told::View(view) => Position::after(Origin::View(view.into()), &[]),
        }
    }

    fn ensure_playable(&self) -> PyResult<()> {
        match self.origin {
            Origin::View(_) => Err(PyValueError::new_err(
                "this position holds only what its seat may know, so it cannot be played on; \
                 guess() gives one that can",
            )),
            _ => Ok(()),
        }
    }

    /// The rules' own kind of position, which knows what each seat sees. It takes a replay.
    fn replayed(&self) -> PyResult<parlor_rules::Position> {
        let mut position = self.origin.position().clone();
        self.history.moves().iter().try_for_each(|text| position.play(text)).map_err(raise)?;
        Ok(position)
    }

    /// The same for equal positions. JSON's objects have their keys in order here.
    fn key(&self) -> (&str, u8, Turn, Vec<u8>) {
        let state = serde_json::to_vec(&self.history.state()).unwrap_or_default();
        (self.ruleset(), self.seats(), self.history.turn(), state)
    }
}

fn one_move<'a>(given: &'a Bound<'_, PyAny>) -> PyResult<&'a str> {
    match given.cast::<PyString>() {
        Ok(text) => text.to_str(),
        Err(_) => Err(PyTypeError::new_err(format!(
            "a move is one of the strings in legal(), not {}",
            given.repr()?
        ))),
    }
}

fn list_of_moves(given: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    if given.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(format!("moves is a list, such as [{}]", given.repr()?)));
    }
    given.try_iter()?.map(|item| Ok(one_move(&item?)?.to_owned())).collect()
}

fn to_python(py: Python<'_>, value: impl Serialize) -> PyResult<Bound<'_, PyAny>> {
    let text = serde_json::to_string(&value).unwrap_or_default();
    py.import(intern!(py, "json"))?.call_method1(intern!(py, "loads"), (text,))
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (ruleset, seats = None, moves = Vec::new()), text_signature = "(ruleset, seats=None, moves=())")]
    fn new(
        ruleset: PathBuf,
        seats: Option<i64>,
        #[pyo3(from_py_with = list_of_moves)] moves: Vec<String>,
    ) -> PyResult<Position> {
        let start = rulesets::start(rulesets::find(&ruleset)?, seats)?;
        Position::after(Origin::Start(Arc::new(start)), &moves)
    }

    /// The position in a bot's turn: the line that it read, or that line after `json.loads`.
    #[staticmethod]
    fn from_turn(turn: &Bound<'_, PyAny>) -> PyResult<Position> {
        let line = match turn.is_instance_of::<PyString>() {
            true => turn.clone(),
            false => turn.py().import("json")?.call_method1("dumps", (turn,))?,
        };
        Position::of_message(line.extract()?)
    }

    /// What a bot in the mover's seat would be sent, but for its time.
    fn to_turn<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let message = turn::write(&self.replayed()?);
        to_python(py, message.ok_or_else(|| PyValueError::new_err("no seat is to move"))?)
    }

    /// The ruleset's name.
    #[getter]
    fn ruleset(&self) -> &'static str {
        self.rules().name()
    }

    /// How many play.
    #[getter]
    pub(crate) fn seats(&self) -> u8 {
        self.origin.position().seats()
    }

    /// The seat to move, from 0. It is "chance" when dice come next, and None once the game is over.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self.history.turn() {
            Turn::Chance => intern!(py, "chance").into_bound_py_any(py),
            other => other.seat().map(|seat| seat.0).into_bound_py_any(py),
        }
    }

    /// Every move and chance entry so far, in a new list.
    #[getter]
    fn moves(&self) -> Vec<String> {
        [self.origin.position().moves().to_vec(), self.history.moves()].concat()
    }

    /// None while the game goes on. Then a dict: "winner" is a seat or None, and "ranks" count from 1.
    #[getter]
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let Some(result) = self.history.result() else { return Ok(None) };
        let fields = PyDict::new(py);
        fields.set_item(intern!(py, "winner"), result.winner.map(|seat| seat.0))?;
        fields.set_item(intern!(py, "ranks"), PyList::new(py, result.ranks)?)?;
        fields.set_item(intern!(py, "reason"), intern!(py, "rules"))?;
        Ok(Some(fields))
    }

    /// None while the game goes on. Then a number for each seat, from 1 for beating all the others to
    /// -1 for losing to them all. A seat that plays alone gets its points.
    #[getter]
    fn rewards(&self) -> Option<Vec<f64>> {
        self.history.rewards()
    }

    /// Each seat's points: so far in Yahtzee, and at the end in a script's game. Otherwise None.
    #[getter]
    fn scores(&self) -> Option<Vec<f64>> {
        self.history.points()
    }

    /// The board, as a bot gets it in `state`.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, self.history.state())
    }

    /// What `play` takes now. When chance is next the entries are equally likely, and may repeat.
    fn legal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.history.options(py)
    }

    /// Each chance entry that may come next, with its probability. Empty unless chance is next.
    fn chances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let chances = PyDict::new(py);
        if self.history.turn() != Turn::Chance {
            return Ok(chances);
        }
        let entries = self.history.options(py)?;
        let counts = py.import("collections")?.call_method1("Counter", (&entries,))?;
        for (entry, count) in counts.cast::<PyDict>()? {
            chances.set_item(entry, count.extract::<f64>()? / entries.len() as f64)?;
        }
        Ok(chances)
    }

    /// Plays a move or a chance entry. If the rules refuse it, IllegalMove says why, and nothing changes.
    #[pyo3(signature = (text, /))]
    fn play(&mut self, #[pyo3(from_py_with = one_move)] text: &str) -> PyResult<()> {
        self.ensure_playable()?;
        self.history.play(text).map_err(raise)
    }

    /// Draws and plays chance entries until a seat is to move or the game is over, and returns them.
    #[pyo3(signature = (seed = None))]
    fn play_chance(&mut self, py: Python<'_>, seed: Option<i128>) -> PyResult<Vec<String>> {
        let mut entries = Vec::new();
        if self.history.turn() == Turn::Chance {
            self.ensure_playable()?;
            let mut rng = Random::seed_from_u64(seed_or_any(py, seed)?);
            while let Some(entry) = self.history.play_chance(&mut rng).map_err(raise)? {
                entries.push(entry);
            }
        }
        Ok(entries)
    }

    /// Takes back the last move or chance entry, and returns it.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.history.undo(py).ok_or_else(|| PyIndexError::new_err("there is no move to take back"))
    }

    /// The `rewards` at the end of one game of random moves from here. The position stays as it is.
    #[pyo3(signature = (seed = None))]
    fn playout(&self, py: Python<'_>, seed: Option<i128>) -> PyResult<Vec<f64>> {
        self.ensure_playable()?;
        let end = self.history.played_out(&mut Random::seed_from_u64(seed_or_any(py, seed)?));
        // A script that fails ends its game with no points.
        let has_failed = self.rules().script().is_some() && end.points().is_none();
        end.rewards().filter(|_| !has_failed).ok_or_else(|| {
            let name = self.ruleset();
            ScriptError::new_err(format!(
                "{name} failed in a random game; parlor check-game says why"
            ))
        })
    }

    /// A copy that can be played on. If this is one seat's view of a hidden game, what it cannot see
    /// is filled in at random; None means that nothing which fits was found, or not within `seconds`.
    #[pyo3(signature = (seconds = None, seed = None))]
    fn guess(
        &self,
        py: Python<'_>,
        seconds: Option<f64>,
        seed: Option<i128>,
    ) -> PyResult<Option<Position>> {
        let Origin::View(view) = &self.origin else { return Ok(Some(self.copy())) };
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).ok());
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let guess = Origin::guess(view, seed_or_any(py, seed)?, deadline)?;
        guess.map(|origin| Position::after(origin, &[])).transpose()
    }

    /// A position that can be changed without changing this one.
    fn copy(&self) -> Position {
        Position { origin: self.origin.clone(), history: self.history.copy() }
    }

    fn __copy__(&self) -> Position {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Position {
        self.copy()
    }

    fn __eq__(&self, other: &Position) -> bool {
        self.rules() == other.rules()
            && self.key() == other.key()
            && self.history.has_the_options_of(other.history.as_ref())
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.key().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (message, seed) = self.origin.describe();
        let restore = py.get_type::<Position>().getattr("_restore")?;
        (restore, (message, seed, self.history.moves())).into_pyobject(py)
    }

    /// Pickles name this, so it keeps its name and its parameters.
    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        message: &str,
        seed: Option<u64>,
        moves: Vec<String>,
    ) -> PyResult<Position> {
        let origin = match (Position::of_message(message)?.origin, seed) {
            (Origin::View(view), Some(seed)) => Origin::guess(&view, seed, None)?
                .ok_or_else(|| PyValueError::new_err("the pickled guess cannot be made again"))?,
            (origin, _) => origin,
        };
        Position::after(origin, &moves)
    }

    fn __repr__(&self) -> String {
        format!("Position({:?}, seats={}, moves={:?})", self.ruleset(), self.seats(), self.moves())
    }

    fn __str__(&self) -> PyResult<String> {
        let coloured = parlor_text::board::draw(&self.replayed()?, &[]);
        Ok(anstream::adapter::strip_str(coloured.trim_end()).to_string())
    }

    fn _repr_html_(&self) -> PyResult<String> {
        Ok(html::draw(&self.replayed()?))
    }
}
