//! Watches some games, to find out what is worth reading in this one.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::course::Course;
use lab_agents::learned::{Briefing, Layout, Network, Prompt, Sample, Survey, Thought};
use lab_engine::{Fault, Observation, RawObservation, SeatSet, Stream};
use lab_run::Stopped;
use lab_sim::{Coach, Decision, Ending, MAX_MOVES, SeedKey};

const PILOT_GAMES: u64 = 16;
/// Random play may never end some games.
const MOST_PILOT_MOVES: u32 = 20_000;
const GAMES: u64 = 96;
/// A survey keeps about this many decisions, or as many as hold this many values.
const SAMPLES: f64 = 1500.0;
const VALUES: f64 = 500_000.0;
/// Guesses that find what is hidden. One decision in so many gets enough to find what is known.
const GUESSES: usize = 4;
const THOROUGH_EVERY: usize = 6;

/// The size of a game between random players.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Pilot {
    /// Those with a choice, a game.
    pub decisions: f64,
    /// In a decision.
    pub values: f64,
    /// A game of training is cut short here.
    pub most_moves: u32,
}

/// Plays, and keeps some of the decisions.
struct Surveyor<'a> {
    /// `None` for random play.
    player: Option<(&'a Network, Briefing)>,
    layout: &'a Layout,
    players: usize,
    luck: Stream,
    /// The chance that a decision is kept.
    rate: f64,
    keeps_next: bool,
    before: Option<Arc<RawObservation>>,
    samples: Vec<Sample>,
    decisions: usize,
    values: usize,
}

impl Coach for Surveyor<'_> {
    fn begin(&mut self, _: &[SeatSet]) -> Vec<usize> {
        self.keeps_next = self.luck.happens(self.rate);
        vec![0; self.players]
    }

    fn decide(&mut self, decision: &mut dyn Decision) -> Result<usize, Fault> {
        self.decisions += 1;
        let keeps = std::mem::replace(&mut self.keeps_next, self.luck.happens(self.rate));
        let before = self.before.take();
        if keeps || self.keeps_next {
            let raw_observation = Arc::new(decision.raw_observation()?);
            if keeps {
                self.keep(decision, raw_observation.clone(), before);
            }
            self.before = Some(raw_observation);
        }
        let Some((network, briefing)) = &self.player else { return Ok(self.luck.below(decision.move_count())) };
        let mut sight = Observation::default();
        let mut prompt = Prompt::default();
        let mut thought = Thought::default();
        decision.look(self.luck.bits(), &mut sight)?;
        prompt.pose(self.layout, &sight, decision.seat(), briefing);
        network.think(&prompt, &mut thought);
        Ok(prompt.place_of(thought.explore(&mut self.luck)))
    }
}

impl Surveyor<'_> {
    fn keep(
        &mut self,
        decision: &mut dyn Decision,
        raw_observation: Arc<RawObservation>,
        before: Option<Arc<RawObservation>>,
    ) {
        self.values += raw_observation.size();
        let mut sample = Sample::new(decision.seat(), raw_observation, before);
        let guesses = if self.luck.below(THOROUGH_EVERY) == 0 { Sample::THOROUGH } else { GUESSES };
        for guess in (0..guesses).map_while(|_| decision.raw_observation_of_guess(self.luck.bits())) {
            sample.compare(&guess);
        }
        self.samples.push(sample);
    }
}

struct Watch<'a> {
    course: Course<'a>,
    layout: &'a Layout,
    rate: f64,
    most_moves: u32,
}

struct Watched {
    samples: Vec<Sample>,
    decisions: usize,
    values: usize,
    ending: Ending,
}

impl Watch<'_> {
    fn game(&self, key: SeedKey, network: Option<&Network>) -> Result<Watched, Stopped> {
        let Self { course, layout, rate, most_moves } = *self;
        course.ensure_not_stopped()?;
        let mut luck = key.child(u64::MAX).chance();
        let setup = course.any_setup(&mut luck);
        let mut surveyor = Surveyor {
            player: network.map(|network| (network, layout.briefing(&setup.rules))),
            layout,
            players: setup.players,
            luck,
            rate,
            keeps_next: false,
            before: None,
            samples: Vec::new(),
            decisions: 0,
            values: 0,
        };
        let played =
            course.game.practice(setup, layout).and_then(|mut practice| practice.play(key, most_moves, &mut surveyor));
        let Surveyor { samples, decisions, values, .. } = surveyor;
        Ok(Watched { samples, decisions, values, ending: played.map_err(|fault| course.failed(&fault))? })
    }

    /// Three games in four are the network's, if there is one.
    fn games(&self, key: SeedKey, games: u64, network: Option<&Network>) -> Result<Vec<Watched>, Stopped> {
        let watch = |game| self.game(key.child(game), network.filter(|_| game % 4 != 0));
        (0..games).into_par_iter().map(watch).collect::<Vec<_>>().into_iter().collect()
    }
}

pub(crate) fn pilot(course: Course<'_>) -> Result<Pilot, Stopped> {
    let layout = &Layout::default();
    let counted = Watch { course, layout, rate: 0.0, most_moves: MOST_PILOT_MOVES }.games(
        course.key("pilot"),
        PILOT_GAMES,
        None,
    )?;
    let decisions = counted.iter().map(|game| game.decisions).sum::<usize>() as f64 / PILOT_GAMES as f64;
    let longest = counted.iter().filter(|game| game.ending.is_finished).map(|game| game.ending.moves).max();
    let most_moves = longest.map_or(MOST_PILOT_MOVES / 4, |longest| (4 * longest).clamp(1000, MAX_MOVES));

    let rate = 2.0 / decisions.max(1.0);
    let sized = Watch { course, layout, rate, most_moves }.games(course.key("pilot"), PILOT_GAMES, None)?;
    let samples: usize = sized.iter().map(|game| game.samples.len()).sum();
    let values = sized.iter().map(|game| game.values).sum::<usize>() as f64 / samples.max(1) as f64;
    Ok(Pilot { decisions: decisions.min(most_moves.into()), values, most_moves })
}

/// Random games, and with a `network` three times as many of its own.
pub(crate) fn survey(
    course: Course<'_>,
    key: SeedKey,
    pilot: Pilot,
    layout: &Layout,
    network: Option<&Network>,
) -> Result<Survey, Stopped> {
    let wanted = SAMPLES.min(VALUES / pilot.values.max(1.0));
    // Short games need more of them, and rare cards need many.
    let games = GAMES.max((wanted / pilot.decisions.max(1.0)) as u64);
    let rate = wanted / (games as f64 * pilot.decisions.max(1.0));
    let watched = Watch { course, layout, rate, most_moves: pilot.most_moves }.games(key, games, network)?;
    let info = course.game.info();
    Ok(Survey {
        samples: watched.into_iter().flat_map(|game| game.samples).collect(),
        players: course.players(),
        actions: info.actions.iter().map(|action| action.name.clone()).collect(),
        cards: info.cards(&course.lesson.setups[0].rules).map(str::to_owned).collect(),
    })
}
