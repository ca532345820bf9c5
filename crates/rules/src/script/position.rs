//! A script's game as its players and watchers see it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, OnceLock};

use rand::Rng;
use serde_json::Value as Json;

use super::calls::Step;
use super::error::{Result, ScriptError};
use super::interpreter::Module;
use super::pool::Purpose;
use super::{Picture, Script, ScriptGame, ScriptMove};
use crate::text_game::{Played, TextGame};
use crate::{Audience, Game, PositionView, RulesError, Seat, State, Turn};

/// Lists by audience have a watcher's first, and then each seat's.
#[derive(Clone, Debug)]
pub(crate) struct ScriptPosition {
    pub(crate) game: ScriptGame,
    scene: Arc<Scene>,
    /// By ply, then by audience. It is empty in an open game.
    pub(super) glimpses: Vec<Arc<[Glimpse]>>,
    failure: Option<ScriptError>,
    /// It was made from one seat's view, which stands in for the state.
    pub(super) is_told: bool,
}

#[derive(Debug, Default)]
struct Scene {
    /// Read when it is first asked for, which a search never does.
    state: OnceLock<Json>,
    /// By audience, in a hidden game.
    views: Vec<Json>,
    /// By audience, or one for all in an open game. Most games between bots need none.
    pictures: OnceLock<Result<Vec<Picture>>>,
}

/// What one audience learned from one entry.
#[derive(Debug)]
pub(super) struct Glimpse {
    pub(super) shown: String,
    /// The [`fingerprint`] of its view afterwards.
    pub(super) view: u64,
}

pub(super) fn fingerprint(view: &Json) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(view)
}

/// Those who may see different things.
pub(super) fn audiences(script: &Script, seats: u8) -> impl Iterator<Item = Audience> + use<> {
    let seats = 0..if script.is_hidden { seats } else { 0 };
    std::iter::once(Audience::Watcher).chain(seats.map(|seat| Audience::Seat(Seat(seat))))
}

pub(super) fn place_of(audience: Audience) -> usize {
    audience.seat().map_or(0, |seat| seat.index() + 1)
}

impl Scene {
    /// `maker` is the export that has returned the state.
    fn of(module: &Module<'_, '_>, script: &Script, maker: &str, step: &Step) -> Result<Scene> {
        let viewers = audiences(script, step.seats).filter(|_| script.is_hidden);
        module.ensure_readable(maker, &step.state)?;
        Ok(Scene {
            state: OnceLock::new(),
            views: viewers.map(|audience| module.view(step, audience)).collect::<Result<_>>()?,
            pictures: OnceLock::new(),
        })
    }
}

impl ScriptPosition {
    pub(crate) fn start(script: &'static Script, seats: u8) -> Result<ScriptPosition> {
        let (step, scene) = script.run(Purpose::Play, |module| {
            let step = module.start(script, seats)?;
            let scene = Scene::of(module, script, "start", &step)?;
            Ok((step, scene))
        })?;
        let game = ScriptGame::new(script, step);
        Ok(ScriptPosition {
            game,
            scene: Arc::new(scene),
            glimpses: Vec::new(),
            failure: None,
            is_told: false,
        })
    }

    /// At a state that no known entries have led to.
    pub(crate) fn at(game: ScriptGame) -> std::result::Result<ScriptPosition, RulesError> {
        let script = game.script;
        let scene =
            script.run(Purpose::Play, |module| Scene::of(module, script, "guess", &game.step));
        let scene = Arc::new(scene.map_err(|error| RulesError::script(script, &error))?);
        Ok(ScriptPosition { game, scene, glimpses: Vec::new(), failure: None, is_told: false })
    }

    /// A hidden game in play, as far as one audience's view tells it.
    pub(crate) fn told(script: &'static Script, seats: u8, view: &PositionView) -> ScriptPosition {
        let state = serde_json::to_value(&view.state).unwrap_or_default();
        let step = Step {
            state: state.to_string(),
            seats,
            ply: view.moves.len(),
            turn: view.turn.filter(|seat| seat.0 < seats).map_or(Turn::Chance, Turn::Seat),
            moves: view.legal.iter().filter_map(|text| ScriptMove::new(text)).collect(),
            scores: Vec::new(),
        };
        let pictures = OnceLock::from(Ok(view.picture.iter().cloned().collect()));
        let scene = Arc::new(Scene { state: state.into(), views: Vec::new(), pictures });
        ScriptPosition {
            game: ScriptGame::new(script, step),
            scene,
            glimpses: Vec::new(),
            failure: None,
            is_told: true,
        }
    }

    pub(crate) fn script(&self) -> &'static Script {
        self.game.script
    }

    pub(crate) fn failure(&self) -> Option<&ScriptError> {
        self.failure.as_ref()
    }

    /// Empty unless the rules have ended the game.
    pub(crate) fn scores(&self) -> &[f64] {
        &self.game.step.scores
    }

    /// A seat that the game does not have sees what a watcher does.
    pub(crate) fn view(&self, audience: Audience) -> &Json {
        let views = &self.scene.views;
        views.get(place_of(audience)).or(views.first()).unwrap_or_else(|| self.state())
    }

    fn state(&self) -> &Json {
        let read = || serde_json::from_str(&self.game.step.state).unwrap_or_default();
        self.scene.state.get_or_init(read)
    }

    /// None if each reads as it was played.
    pub(crate) fn shown(&self, audience: Audience) -> Option<Vec<String>> {
        let shown =
            |all: &Arc<[Glimpse]>| Some(all.get(place_of(audience)).or(all.first())?.shown.clone());
        (!self.glimpses.is_empty()).then(|| self.glimpses.iter().filter_map(shown).collect())
    }

    pub(crate) fn picture(&self, audience: Audience) -> Result<Option<&Picture>> {
        let script = self.script();
        if !script.has_draw {
            return Ok(None);
        }
        let draw_all = |module: &Module<'_, '_>| {
            let viewers = audiences(script, self.game.seats());
            viewers
                .map(|audience| module.draw(&self.view(audience).to_string(), audience))
                .collect()
        };
        let pictures = self.scene.pictures.get_or_init(|| script.run(Purpose::Play, draw_all));
        let pictures = pictures.as_ref().map_err(Clone::clone)?;
        Ok(pictures.get(place_of(audience)).or(pictures.first()))
    }

    fn advance(&mut self, entry: ScriptMove) -> Played {
        let mover = self.game.turn().seat();
        match self.script().run(Purpose::Play, |module| self.next_in(module, entry)) {
            Ok((step, scene, glimpses)) => {
                self.game.step = Arc::new(step);
                self.scene = Arc::new(scene);
                self.glimpses.extend((!glimpses.is_empty()).then(|| glimpses.into()));
            }
            Err(error) => {
                self.failure = Some(error.noting(format_args!("on the move {entry:?}")));
                self.game.end(Vec::new());
            }
        }
        Played { text: entry.to_string(), mover, ends_turn: mover.is_some() }
    }

    fn next_in(
        &self,
        module: &Module<'_, '_>,
        entry: ScriptMove,
    ) -> Result<(Step, Scene, Vec<Glimpse>)> {
        let script = self.script();
        let step = module.step(script, &self.game.step, entry)?;
        let scene = Scene::of(module, script, "play", &step)?;
        let glimpse = |(audience, view)| {
            let shown = module.shown(script, &self.game.step, entry, audience)?;
            Ok(Glimpse { shown, view: fingerprint(view) })
        };
        let glimpses =
            audiences(script, step.seats).zip(&scene.views).map(glimpse).collect::<Result<_>>()?;
        Ok((step, scene, glimpses))
    }
}

impl TextGame for ScriptPosition {
    fn next(&self) -> Turn {
        self.game.turn()
    }

    fn for_each_legal(&self, each: &mut dyn FnMut(&str)) {
        if self.game.turn().seat().is_some() {
            self.game.step.moves.iter().for_each(|entry| each(entry.as_str()));
        }
    }

    fn canonical(&self, text: &str) -> Option<String> {
        self.game.canonical(text)
    }

    fn play(&mut self, text: &str) -> std::result::Result<Played, RulesError> {
        let entry = crate::text_game::read_legal(&self.game, text)?;
        if self.is_told {
            return Err(RulesError::Script(
                "a seat's view does not tell what follows a move".to_owned(),
            ));
        }
        Ok(self.advance(entry))
    }

    fn play_chance(&mut self, mut rng: &mut dyn Rng) -> Option<Played> {
        self.game.draw(&mut rng).map(|entry| self.advance(entry))
    }

    fn score_of(&self, seat: Seat) -> Option<u32> {
        self.game.score(seat)
    }

    fn ranks(&self) -> Option<Vec<u8>> {
        self.game.ranks()
    }

    fn board(&self) -> State {
        State::Script(self.state().clone())
    }
}
