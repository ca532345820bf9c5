//! A game on a server.

use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use parlor_api::{GameId, Kind, LobbyId, MatchProgress, NewForfeit, Player, QuickMatch, Unseated};
use parlor_bots::printable;
use parlor_client::{Client, Event, Seat, UnknownGame};
use parlor_engine::{House, Level};
use parlor_rules::{Reason, Ruleset, ScriptRef};
use tokio::runtime::Runtime;
use tokio::sync::Mutex;

use super::input::{Keyboard, Wish};
use super::{Play, THOUGHT, narrate, say, show, show_end};
use crate::games::scripts;
use crate::online::seating::Seated;
use crate::online::{DEFAULT_SERVER, client, exit_when_asked, note, verdict};

const BETWEEN_ASKING: Duration = Duration::from_millis(500);

/// The lobby in which we wait for a stranger, to be closed if we give up.
type Waiting = Arc<Mutex<Option<(Client, LobbyId)>>>;

pub(super) fn play(
    play: Play,
    name: String,
    opening: Vec<String>,
    runtime: &Runtime,
) -> anyhow::Result<()> {
    let (client, waiting) =
        (client(play.server.as_deref().unwrap_or(DEFAULT_SERVER))?, Waiting::default());
    let abandoned = waiting.clone();
    exit_when_asked(runtime, async move {
        if let Some((client, lobby)) = abandoned.lock().await.take() {
            let _ = client.finish(&lobby).await;
        }
    })?;
    let (kind, default_name) =
        if play.auto { (Kind::Bot, "Automatic") } else { (Kind::Human, "Player") };
    let built_in = name.parse().unwrap_or(Ruleset::Script);
    parlor_engine::prepare(built_in, if play.auto { Level::Hard } else { Level::Random });
    runtime.block_on(async {
        let seated = match &play.join {
            Some(code) => {
                let lobby = client.lobby(code.slug()).await?;
                let ruleset = scripts::fetch(&client, lobby.ruleset, lobby.script.as_ref()).await?;
                if ruleset.name() != name {
                    bail!(
                        "that lobby plays {ruleset}, so run: parlor play {ruleset} --join {}",
                        code.slug()
                    );
                }
                let seated = play.identity.join(&client, code, kind, default_name, true).await?;
                say("Joined. The game begins when the host starts it.")?;
                seated
            }
            None => {
                let token = match &play.identity.token {
                    Some(token) => token.clone(),
                    None => {
                        client
                            .new_guest(play.identity.name.as_deref().unwrap_or(default_name), kind)
                            .await?
                            .token
                    }
                };
                if !opening.is_empty() {
                    note("The start number holds only if the other player asks for the same.");
                }
                let mut wish = QuickMatch::new(built_in);
                wish.script = built_in.is_script().then(|| ScriptRef::named(name));
                wish.opening = opening;
                find_stranger(client.with_token(token), wish, &waiting).await?
            }
        };
        let keyboard = (!play.auto).then(Keyboard::new);
        let seat = seated.client.sit(seated.lobby.id.clone());
        let house = House::new(Level::Hard, rand::random());
        Table { seated, seat, keyboard, house, told: 0, unknown_game: None }.play().await
    })
}

async fn find_stranger(
    client: Client,
    mut wish: QuickMatch,
    waiting: &Waiting,
) -> anyhow::Result<Seated> {
    let player = client.me().await?.player.id;
    loop {
        let lobby = client.quick_match(&wish).await?;
        *waiting.lock().await = lobby.waiting.then(|| (client.clone(), lobby.id.clone()));
        if !lobby.waiting {
            return Ok(Seated { client, player, lobby, _token_file: None });
        }
        if wish.lobby.replace(lobby.id).is_none() {
            let title = lobby
                .script
                .and_then(|script| script.title)
                .unwrap_or_else(|| wish.ruleset.title().to_owned());
            say(&format!("Waiting for someone else to ask for {}.", printable(&title)))?;
        }
        tokio::time::sleep(BETWEEN_ASKING).await;
    }
}

struct Table {
    seated: Seated,
    seat: Seat,
    keyboard: Option<Keyboard>,
    house: House,
    /// How many of the game's entries have been told.
    told: usize,
    /// The game in play, if this version cannot play it.
    unknown_game: Option<GameId>,
}

impl Table {
    async fn play(mut self) -> anyhow::Result<()> {
        let mut early = None;
        loop {
            let event = match early.take() {
                Some(event) => event,
                None => self.next_event().await?,
            };
            let game = match event {
                Event::Game(game) => game,
                Event::UnknownGame(game) => {
                    self.follow_unknown(&game)?;
                    if game.result.is_some()
                        && self.was_last_game(&game.players, &game.progress).await?
                    {
                        return Ok(());
                    }
                    continue;
                }
                Event::Unseated(Unseated::Finished) => {
                    return Ok(say("There are no more games to play.")?);
                }
                Event::Unseated(reason) => bail!(verdict::of_unseating(reason, "you")),
                _ => continue,
            };
            let position = verdict::position(&self.seated.client, &game).await?;
            let own = game.players.iter().position(|player| player.id == self.seated.player);
            let audience = own.map(|index| parlor_rules::Seat(index as u8)).into();
            let names = verdict::names(&game.players);
            // The house moves for whoever has forfeited a game that goes on.
            let is_in_play = |seat: &_| game.forfeits.iter().all(|forfeit| forfeit.seat != *seat);
            let turn = game.position.turn.filter(is_in_play);
            let mover = turn.and_then(|seat| game.players.get(seat.index()));
            self.unknown_game = None;
            narrate(
                &position,
                &game.position.moves,
                std::mem::replace(&mut self.told, position.ply()),
                &names,
            )?;
            if let Some(result) = &game.position.result {
                let verdict = verdict::of_served_game(&game, &position, result);
                show_end(audience, &position, &names, &verdict)?;
                self.told = 0;
                if self.was_last_game(&game.players, &game.progress).await? {
                    return Ok(());
                }
            } else if mover.is_some_and(|mover| mover.id == self.seated.player) {
                let Some(keyboard) = &mut self.keyboard else {
                    let time = game.clock.map_or(THOUGHT, |clock| {
                        THOUGHT.min(Duration::from_millis(clock.move_time_ms))
                    });
                    self.seat.play(&game, &self.house.choose(&position, time).unwrap_or_default());
                    continue;
                };
                show(audience, &position, &names)?;
                if let Some(clock) = game.clock {
                    say(&format!("You have {} s.", clock.remaining_ms / 1000))?;
                }
                tokio::select! {
                    wish = keyboard.ask(&position) => match wish? {
                        Wish::Move(text) => self.seat.play(&game, &text),
                        // If this is refused the game is over, and its result is on its way.
                        Wish::Resign => drop(self.seated.client.forfeit(&game.id, &NewForfeit::new(Reason::Resign, None)).await),
                        Wish::Quit => return Ok(say("You have left the table. The game stays on the server.")?),
                    },
                    event = self.seat.next() => early = Some(event?),
                }
            }
        }
    }

    fn follow_unknown(&mut self, game: &UnknownGame) -> std::io::Result<()> {
        if self.unknown_game.as_ref() != Some(&game.id) {
            note(&verdict::cannot_play(game));
            self.unknown_game = Some(game.id.clone());
        }
        let Some(result) = &game.result else { return Ok(()) };
        self.told = 0;
        self.unknown_game = None;
        say(&parlor_text::result::sentence(result, &verdict::names(&game.players), &[]))
    }

    /// A tournament can end while we wait for our next match, and no game then says so.
    async fn next_event(&mut self) -> anyhow::Result<Event> {
        let begun_before = self
            .seated
            .lobby
            .contest
            .as_ref()
            .filter(|contest| contest.ended_at.is_some())
            .map(|contest| contest.number);
        loop {
            if let Ok(event) = tokio::time::timeout(4 * BETWEEN_ASKING, self.seat.next()).await {
                return Ok(event?);
            }
            let contest = self.seated.client.lobby(self.seated.lobby.id.as_str()).await?.contest;
            let was_ours = |contest: &parlor_api::Contest| {
                contest.players.iter().any(|player| player.id == self.seated.player)
            };
            let is_between_games = self.told == 0 && self.unknown_game.is_none();
            if is_between_games
                && contest.is_some_and(|it| {
                    it.ended_at.is_some() && Some(it.number) != begun_before && was_ours(&it)
                })
            {
                return Ok(Event::Unseated(Unseated::Finished));
            }
        }
    }

    /// After a game: tells how its match ended if it did, and says whether no game will follow.
    async fn was_last_game(
        &self,
        players: &[Player],
        progress: &MatchProgress,
    ) -> anyhow::Result<bool> {
        if progress.next.is_some() {
            return Ok(false);
        }
        if progress.number > 1 {
            say(&verdict::of_match(players, progress))?;
        }
        let contest = self.seated.client.lobby(self.seated.lobby.id.as_str()).await?.contest;
        // By the time of its end, since a newer server may have more states.
        Ok(contest.is_none_or(|it| it.settings.format.is_none() || it.ended_at.is_some()))
    }
}
