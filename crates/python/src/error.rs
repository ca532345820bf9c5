//! The rules' refusals, as Python's exceptions.

use parlor_rules::RulesError;
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, create_exception};

create_exception!(parlor_games, IllegalMove, PyValueError, "The rules refuse a move, and say why.");
create_exception!(parlor_games, ScriptError, PyValueError, "A game's script has a mistake.");

pub(crate) fn raise(error: RulesError) -> PyErr {
    let message = error.to_string();
    let cause = match error {
        RulesError::AtPly { error, .. } => *error,
        other => other,
    };
    match cause {
        RulesError::Notation { .. } | RulesError::Illegal { .. } | RulesError::Over { .. } => {
            IllegalMove::new_err(message)
        }
        RulesError::Script(_) => ScriptError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}
