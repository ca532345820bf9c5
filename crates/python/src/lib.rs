//! `parlor_games._native`: the rules for Python. `python/parlor_games/_native.pyi` has the types of
//! what is exported here, and docs/python.md is its manual.

mod arrays;
mod chance;
mod error;
mod history;
mod html;
mod outcome;
mod position;
mod rulesets;
mod strings;
mod turn;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("IllegalMove", py.get_type::<error::IllegalMove>())?;
    module.add("ScriptError", py.get_type::<error::ScriptError>())?;
    module.add_class::<position::Position>()?;
    module.add_class::<arrays::Encoder>()?;
    module.add_class::<arrays::Games>()?;
    module.add_function(wrap_pyfunction!(rulesets::rulesets, module)?)
}
