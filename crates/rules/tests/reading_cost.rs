//! What reading costs, counted in bytes allocated. The JSON parser allocates for every level of
//! nesting, so this also counts its going over the same cut records again.

use allocation_counter::{AllocationInfo, measure};
use parlor_rules::read_games;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const CUT_RECORD: &str = "{\"format\":1,\"ruleset\":\"uttt\",\"players\":[\n";
const PHRASES: &[&str] = &[
    CUT_RECORD,
    "{\"format\":1,\"ruleset\":\"three\",\"players\":[{\"name\":\"a\"},{\"name\":\"b\"}],\"moves\":[]}",
    "{\"a\":\n",
    "{\"a\":[",
    "{},",
    "}",
    "]",
    "\"",
    "\n",
    "\r",
    " ",
    "\u{feff}",
    "[1:] init\n",
    "[1:] 0,0\n",
    "[1:] opponent 9,9\n",
];

fn cost(file: &str) -> AllocationInfo {
    measure(|| drop(read_games(file.as_bytes())))
}

fn repeated(phrase: &str, bytes: usize) -> String {
    phrase.repeat(bytes / phrase.len())
}

#[test]
fn a_damaged_file_needs_less_memory_than_twice_its_length() {
    const LENGTH: usize = 1 << 20;
    let record = |list: &str, entry: &str| {
        let entries = repeated(&format!("{entry},"), LENGTH);
        format!(r#"{{"format":1,"ruleset":"uttt",{list}:[{entries}{entry}]}}"#)
    };
    for file in [
        repeated(CUT_RECORD, LENGTH),
        repeated("{},", LENGTH),
        repeated("{\n", LENGTH),
        repeated("[1:] init\n[1:] opponent 9,9\n", LENGTH),
        record(r#""players":[],"moves""#, r#""a""#),
        record(r#""moves":[],"players""#, r#"{"name":""}"#),
    ] {
        let peak = cost(&file).bytes_max;
        assert!(peak < 2 * LENGTH as u64, "{peak} bytes for {:?}", &file[..60]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_longer_file_costs_no_more_for_each_byte(
        phrases in prop::collection::vec(prop::sample::select(PHRASES), 1..4),
    ) {
        let short = repeated(&phrases.concat(), 2048);
        let short_cost = cost(&short).bytes_total;
        let long_cost = cost(&short.repeat(16)).bytes_total;
        // Twice the linear figure, since a list grows by doubling. Quadratic work gives 256.
        prop_assert!(long_cost <= 32 * short_cost, "{short_cost} bytes grew to {long_cost}");
    }
}
