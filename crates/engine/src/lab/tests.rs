use super::*;

/// The same steps as made the built-in net, in small.
#[test]
fn a_net_that_has_learnt_from_games_beats_the_one_it_began_as() {
    let folder = tempfile::tempdir().unwrap();
    let [games, first, second] = ["games", "first", "second"].map(|name| folder.path().join(name));
    assert!(Engine::new(None, "").unwrap().play(&games, 400, 8, 1).unwrap() > 10_000);
    let games = [games];
    let lesson = Lesson { from: None, games: &games, positions: 0, rate: 0.02, seed: 1 };
    learn(&lesson, &first).unwrap();
    learn(&Lesson { from: Some(&first), positions: 120_000, ..lesson }, &second).unwrap();

    let [first, second] = [first, second].map(|net| Engine::new(Some(&net), "").unwrap());
    let share = second.duel(&first, 50, 8).iter().sum::<f64>() / 50.0;
    assert!(share > 0.75, "{share}");

    let bytes = fs::read(&games[0]).unwrap();
    fs::write(&games[0], &bytes[..bytes.len() - 4]).unwrap();
    let error = learn(&lesson, &folder.path().join("third")).unwrap_err();
    assert!(error.to_string().ends_with("is not a file of `lab play`"));
}

#[test]
fn tuning_repeats_and_prints_what_it_can_read() {
    let tuned = || {
        let mut last = String::new();
        Engine::new(None, "trust=0.9").unwrap().tune(24, 8, 1, |it| last = it.to_owned());
        last
    };
    let constants = tuned();
    assert_eq!(constants, tuned());
    assert_eq!(tune::describe(tune::parse(&constants).unwrap()), constants);
    assert_ne!(constants, tune::describe(tune::parse("trust=0.9").unwrap()));
    assert_eq!(tune::parse("trust=2").unwrap_err(), "trust is from 0 to 1");
}
