//! `position`, `perft` and `solve`, and the boards.

use serde_json::json;

use crate::desk::Desk;

#[test]
fn moves_are_forgiven_and_may_look_like_options() {
    let position = Desk::new().parlor("position three 'START 56' 1 -1 --json").json();
    assert_eq!(position["moves"], json!(["start 56", "+1", "-1"]));
    assert_eq!((&position["turn"], &position["state"]["number"]), (&json!(0), &json!(6)));
}

#[test]
fn an_illegal_move_fails_and_wrong_seats_are_wrong_usage() {
    let desk = Desk::new();
    desk.parlor("position uttt '1,1;0,0' '1,1;0,1'").fails(1, "move 2: 1,1;0,1 is illegal");
    desk.parlor("perft tictactoe 1 middle").fails(1, "is not a move");
    desk.parlor("position --seats 7 yahtzee").fails(2, "1 to 6 players");
    assert_eq!(desk.parlor("position --json yahtzee").json()["state"]["totals"], json!([0]));
}

#[test]
fn perft_counts_from_any_position() {
    let desk = Desk::new();
    assert_eq!(desk.parlor("perft uttt 5").ok(), "473256\n");
    assert_eq!(desk.parlor("perft uttt 4 '1,1;1,1'").ok(), "5376\n");
    assert_eq!(desk.parlor("perft three 1 'start 100' -1").ok(), "3\n");
}

#[test]
fn yahtzee_is_solved() {
    let desk = Desk::new();
    assert_eq!(desk.parlor("solve yahtzee").ok(), "245.8707745\n");
    assert_eq!(desk.parlor("solve yahtzee-joker").ok(), "254.5877287\n");
    desk.parlor("solve uttt").fails(2, "choose yahtzee");
}

#[test]
fn boards_read_without_colour() {
    let desk = Desk::new();
    let boards = [
        "uttt '0,0;1,1' '1,1;0,0' '0,0;2,2' '2,2;0,0' '0,0;0,0'",
        "uttt '1,1;0,2'",
        "tictactoe 0,0 1,0 0,1 1,1 0,2",
        "tictactoe-5x5 4,3",
        "three",
        "three 'start 56' +1 -1 +1",
        "--seats 2 yahtzee 'dice 2,2,6,6,2' 'score full-house' 'dice 1,2,3,4,4'",
    ];
    let drawn = boards
        .map(|board| format!("$ {board}\n{}", desk.parlor(&format!("position {board}")).ok()));
    insta::assert_snapshot!(drawn.join("\n"));
}

#[test]
fn colour_is_used_where_wanted_and_no_color_wins() {
    let desk = Desk::new();
    assert!(desk.shell("CLICOLOR_FORCE=1 parlor position uttt").ok().contains('\x1b'));
    assert!(!desk.shell("NO_COLOR=1 CLICOLOR_FORCE=1 parlor position uttt").ok().contains('\x1b'));
}
