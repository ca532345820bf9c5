//! A table of cases, with every expected instant worked out from docs/api.md.
//!
//! Unless a case says otherwise, both players are bots with 1,000 ms a move and 250 ms of grace,
//! each has moved once, and seat 0's turn began at instant 0.

use std::sync::Arc;

use parlor_api::{Player, Settings};
use parlor_contest::{Format, Series};
use parlor_rules::Ruleset;

use super::*;
use crate::game::MatchConfig;
use crate::health::Gap;

/// Milliseconds from the start of the turn, which is long after the epoch.
fn at(millis: i64) -> Timestamp {
    Timestamp::from_millis(1_000_000_000 + millis)
}

#[derive(Clone)]
struct Case {
    kind: Kind,
    settings: Settings,
    events: Vec<(i64, Event)>,
    mover: Whereabouts,
    outages: Outages,
}

impl Case {
    fn new() -> Case {
        let mark = |cell: &str| Event::Move(vec![cell.to_owned()]);
        Case {
            kind: Kind::Bot,
            settings: Settings::default(),
            events: vec![(-100, mark("0,0")), (0, mark("1,1"))],
            mover: Whereabouts {
                connected_at: Some(at(-5_000)),
                is_connected_here: true,
                ..Whereabouts::default()
            },
            outages: Outages {
                last_ended_at: Timestamp::EPOCH,
                gaps: Arc::default(),
                known_until: Timestamp::NEVER,
            },
        }
    }

    fn with(mut self, change: impl FnOnce(&mut Case)) -> Case {
        change(&mut self);
        self
    }

    fn first_move(self) -> Case {
        self.with(|case| case.events.clear())
    }

    fn people(self, move_time_ms: Option<u64>) -> Case {
        self.with(|case| {
            case.kind = Kind::Human;
            case.settings.move_time_ms = move_time_ms;
        })
    }

    fn bots(self, move_time_ms: u64) -> Case {
        self.with(|case| case.settings.bot_move_time_ms = move_time_ms)
    }

    fn in_a_tournament(self) -> Case {
        self.with(|case| case.settings.format = Some(Format::Swiss))
    }

    fn rated(self) -> Case {
        self.with(|case| case.settings.rated = true)
    }

    fn dropped(self, dropped: i64, back: Option<i64>) -> Case {
        let mover =
            Whereabouts { connected_at: back.map(at), dropped_at: Some(at(dropped)), ..self.mover };
        Case { mover, ..self }
    }

    fn polled(self, polled: i64) -> Case {
        Case {
            mover: Whereabouts { polled_at: Some(at(polled)), ..Whereabouts::default() },
            ..self
        }
    }

    fn never_came(self) -> Case {
        Case { mover: Whereabouts::default(), ..self }
    }

    fn held(self, until: i64) -> Case {
        self.with(|case| case.events.push((1_250, Event::Hold(at(until)))))
    }

    fn outage_until(self, end: i64) -> Case {
        self.with(|case| case.outages.last_ended_at = at(end))
    }

    fn gap(self, from: i64, to: i64) -> Case {
        self.with(|case| {
            Arc::make_mut(&mut case.outages.gaps).add(Gap { from: at(from), to: at(to) })
        })
    }

    fn known_until(self, instant: i64) -> Case {
        self.with(|case| case.outages.known_until = at(instant))
    }

    fn game(&self) -> GameState {
        let player = |id: &str| Player {
            id: id.into(),
            name: id.into(),
            kind: self.kind,
            house: None,
            guest: false,
        };
        let config = MatchConfig {
            id: "match".into(),
            lobby: "lobby".into(),
            contest: 1,
            round: 1,
            shares_an_owner: false,
            random_openings: None,
            ruleset: Ruleset::TicTacToe.into(),
            players: vec![player("ann"), player("bob")],
            settings: self.settings.clone(),
            marked_side: None,
        };
        let started_at = if self.events.is_empty() { at(0) } else { at(-200) };
        let mut game = GameState::begin(Arc::new(config), Series::new(2, 1), started_at).unwrap();
        for (instant, event) in &self.events {
            game.apply(event, at(*instant)).unwrap();
        }
        game
    }
}

fn look(instant: i64) -> Verdict {
    Verdict::LookAgainAt(at(instant))
}

fn hold(until: i64) -> Verdict {
    Verdict::Commit(Event::Hold(at(until)))
}

fn loses(reason: Reason) -> Verdict {
    Verdict::Commit(Event::Forfeit { seat: Seat(0), reason, detail: String::new() })
}

#[test]
#[rustfmt::skip]
fn each_case_has_its_verdict() {
    use Reason::{Abandoned, Time};
    let new = Case::new;
    let automatic = Verdict::Commit(Event::Autoplay { seat: Seat(0), mode: Autoplay::Turn });
    let cases = [
        ("time is left", new(), 1_249, look(1_250)),
        ("time and grace are used up", new(), 1_250, loses(Time)),
        ("no grace", new().with(|it| it.settings.grace_ms = 0), 1_000, loses(Time)),
        ("a first move has ten seconds more", new().first_move(), 11_249, look(11_250)),
        ("and no more than that", new().first_move(), 11_250, loses(Time)),
        ("a person has the people's clock", new().people(Some(3_000)), 1_250, look(3_250)),
        ("or none", new().people(None), 9_000_000, look(9_005_000)),
        ("the house can move for the late", new().with(|it| it.settings.on_timeout = OnTimeout::Auto), 1_250, automatic),

        ("a polling player is simply late", new().polled(500), 1_250, loses(Time)),
        ("so is one who never came", new().never_came(), 1_250, loses(Time)),
        ("a lost connection holds the clock", new().dropped(400, None), 1_250, hold(10_400)),
        ("until it is back", new().dropped(400, Some(900)), 1_250, hold(900)),
        ("and leaves a whole move's time", new().dropped(400, Some(900)).held(900), 1_250, look(2_150)),
        ("but only that", new().dropped(400, Some(900)).held(900), 2_150, loses(Time)),
        ("whoever stays away has abandoned", new().dropped(400, None).held(10_400), 11_650, loses(Abandoned)),
        ("a drop before the turn earns nothing", new().dropped(-900, Some(-800)), 1_250, loses(Time)),
        ("nor does a third", new().dropped(2_000, Some(2_100)).held(500).held(900), 2_150, loses(Time)),

        ("a friendly game waits for the absent", new().people(None).dropped(0, None), 70_000, look(75_000)),
        ("a rated one gives a person a minute", new().people(None).rated().dropped(0, None), 59_000, look(60_000)),
        ("and then ends", new().people(None).rated().dropped(0, None), 60_000, loses(Abandoned)),
        ("a poll counts for ten seconds", new().people(None).rated().polled(0), 69_000, look(70_000)),
        ("a person's chosen clock outranks that", new().people(Some(86_400_000)).rated().dropped(-90_000, None), 86_399_000, look(86_400_250)),
        ("until it runs out", new().people(Some(86_400_000)).rated().dropped(-90_000, None), 86_400_250, loses(Abandoned)),
        ("however short", new().people(Some(3_000)).rated().dropped(-90_000, None), 1_000, look(3_250)),
        ("and so does a bot's long one", new().bots(20_000).rated().never_came(), 19_000, look(20_250)),
        ("though in a tournament only one of over a minute", new().bots(60_000).in_a_tournament().never_came(), 1_000, loses(Abandoned)),
        ("such as this", new().bots(60_001).in_a_tournament().never_came(), 1_000, look(6_000)),
        ("a bot has ten seconds", new().first_move().rated().dropped(-2_000, None), 8_000, loses(Abandoned)),
        ("one that never came has none", new().first_move().rated().never_came(), 50, loses(Abandoned)),

        ("an outage leaves 15 s and a move", new().outage_until(5_000), 21_000, look(21_250)),
        ("and then the flag falls", new().outage_until(5_000), 21_250, loses(Time)),
        ("a move since then shows them back", new().outage_until(-150), 1_250, loses(Time)),
        ("the absent have the 15 s too", new().rated().never_came().outage_until(5_000), 19_000, look(20_000)),
        ("a minute counts from its end", new().people(None).rated().dropped(0, None).outage_until(50_000), 109_000, look(110_000)),
        ("no flag while a node is unheard", new().known_until(1_249), 3_000, look(3_100)),
        ("nor while a move that was in time is on its way", new().known_until(1_000), 1_250, look(1_275)),
        ("nor on a node that does not have their socket", new().with(|it| it.mover.is_connected_here = false), 1_250, look(1_350)),
        ("nor for an absence that another node may know better", new().first_move().rated().never_came().known_until(-200), 50, look(150)),
        ("but once all have been", new().known_until(1_250), 3_000, loses(Time)),

        ("a gap is given back", new().gap(100, 2_100), 2_100, look(3_250)),
        ("and no more", new().gap(100, 2_100), 3_250, loses(Time)),
        ("however short", new().gap(100, 101), 1_250, look(1_251)),
        ("and however many", new().gap(0, 900).gap(1_000, 1_900).gap(3_000, 3_100), 3_100, look(3_150)),
        ("only its part within the turn", new().gap(-500, 200), 1_250, look(1_450)),
        ("not one from before", new().gap(-900, 0), 1_250, loses(Time)),
        ("nor one after the time was up", new().gap(1_250, 2_000), 2_000, loses(Time)),
        ("a hold gets it back", new().dropped(400, None).held(10_400).gap(5_000, 7_000), 11_650, look(13_650)),
        ("so does the time to return", new().outage_until(5_000).gap(0, 5_000).gap(6_000, 7_000), 21_250, look(22_250)),
        ("and an absence", new().people(None).rated().polled(0).gap(1_000, 3_000), 70_000, look(72_000)),
    ];
    for (name, case, now, expected) in cases {
        assert_eq!(verdict(&case.game(), case.mover, &case.outages, at(now)), expected, "{name}");
    }
}

#[test]
#[rustfmt::skip]
fn each_case_has_its_first_look() {
    use Origin::{Elsewhere, ThisNode};
    let new = Case::new;
    let automatic = |case: &mut Case| case.events.push((0, Event::Autoplay { seat: Seat(0), mode: Autoplay::Game }));
    let cases = [
        ("the flag", new(), ThisNode, Some(1_250)),
        ("nothing, without a clock", new().people(None), ThisNode, None),
        ("absence, in a rated game", new().rated(), ThisNode, Some(1_000)),
        ("sooner before a first move", new().rated().first_move(), ThisNode, Some(50)),
        ("the house, at once between bots", new().with(automatic), ThisNode, Some(0)),
        ("at a person's pace", new().people(None).with(automatic), ThisNode, Some(300)),
        ("later on another node", new().with(automatic), Elsewhere, Some(3_000)),
        ("nothing, once it is over", new().with(|it| it.events.push((0, Event::CallOff))), ThisNode, None),
    ];
    for (name, case, origin, expected) in cases {
        assert_eq!(first_look(&case.game(), origin, &case.outages), expected.map(at), "{name}");
    }
}
