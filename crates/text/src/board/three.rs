//! The Game of Three, as the sums made so far.

use parlor_rules::games::three::{ThreeState, ThreeStep};

use super::{BOLD, colour, name, paint};
use crate::table::{row, table};

pub(super) fn draw(state: &ThreeState, names: &[String]) -> String {
    let Some(number) = state.number else { return "No start number yet.\n".to_owned() };
    let line = |step: &ThreeStep| {
        let sign = if step.action < 0 { '-' } else { '+' };
        let result = match step.output {
            Some(output) => format!("/ 3 = {output}"),
            None => "does not divide by 3".to_owned(),
        };
        let sum = format!("({} {sign} {})", step.input, step.action.abs());
        row![paint(colour(step.seat), name(names, step.seat)), sum, result]
    };
    let steps = table(&state.steps.iter().map(line).collect::<Vec<_>>(), &[0, 2]);
    format!("{steps}The number is {}.\n", paint(BOLD, number))
}
