//! A training, round by round. All of its state can be saved between rounds.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::course::Course;
use super::league::{League, Member};
use super::optimiser::Optimiser;
use super::rollout::{Experience, Rewarding, Rollout};
use super::surveying::{Pilot, pilot, survey};
use super::update::{Pace, Updater};
use lab_agents::learned::{Layout, Network, pack, unpack};
use lab_experiment::TrainingJob;
use lab_run::Stopped;

/// The default budget, unless the game is so long or so large that this many values would be read.
const USUAL_GAMES: f64 = 80_000.0;
const USUAL_WORK: f64 = 4e9;
/// What a decision costs besides its values, in values.
const WORK_OF_A_DECISION: f64 = 100.0;
const FEWEST_GAMES: f64 = 2000.0;
/// A player that must know several variants gets this many times as much.
const FOR_A_SWEEP: u64 = 2;
const GAMES_A_TASK: u64 = 4;
const MOST_GAMES_A_ROUND: u64 = 256;
/// The league gains a member at the end of each.
const TERMS: u64 = 16;
/// The game is surveyed again after these terms, since better play reaches what random play does not.
const SURVEYED_AFTER: [u64; 4] = [1, 2, 4, 8];
/// This bounds a round's memory.
const MOST_INPUTS_A_ROUND: f64 = 12e6;

/// Learning faster, or with less curiosity, a player keeps to the first plan that works.
const RATE: Fading = Fading { first: 0.00105, last: 0.00005 };
const CURIOSITY: Fading = Fading { first: 0.2, last: 0.005 };
const WEIGHT_OF_LEAD: Fading = Fading { first: 0.5, last: 0.1 };

/// A number that changes evenly over a training.
struct Fading {
    first: f32,
    last: f32,
}

impl Fading {
    fn at(&self, share_done: f32) -> f32 {
        self.first + (self.last - self.first) * share_done
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    pub layout: Layout,
    pub pilot: Pilot,
    /// The budget.
    pub games: u64,
    rounds_done: u64,
    rewarding: Rewarding,
    inputs_a_game: f64,
    optimiser: Optimiser,
}

pub(crate) struct Trainer<'a> {
    pub course: Course<'a>,
    pub checkpoint: Checkpoint,
    pub network: Network,
    pub league: League,
    updater: Updater,
}

#[derive(Serialize, Deserialize)]
struct Saved<P> {
    checkpoint: P,
    members: Vec<Member>,
}

/// The games that suit a game of this size, to two digits.
pub(crate) fn usual_games(pilot: Pilot, lesson: &TrainingJob) -> u64 {
    let work = pilot.decisions.max(1.0) * (pilot.values + WORK_OF_A_DECISION);
    let games = (USUAL_WORK / work).clamp(FEWEST_GAMES, USUAL_GAMES) as u64;
    let step = 10u64.pow(games.ilog10() - 1);
    games / step * step * if lesson.setups.len() > 1 { FOR_A_SWEEP } else { 1 }
}

impl<'a> Trainer<'a> {
    pub fn begin(course: Course<'a>) -> Result<Self, Stopped> {
        let pilot = pilot(course)?;
        let mut layout = Layout::default();
        layout.add_settings(course.game.info(), &course.lesson.rules());
        layout.grow(&survey(course, course.key("survey"), pilot, &layout, None)?);
        let network = Network::new(layout.rows(), &mut course.key("weights").chance());
        let checkpoint = Checkpoint {
            layout,
            pilot,
            games: course.lesson.schooling.games.unwrap_or_else(|| usual_games(pilot, course.lesson)),
            rounds_done: 0,
            rewarding: Rewarding { weight_of_lead: 0.0, usual_lead: 0.0, spread_of_lead: 0.0 },
            inputs_a_game: pilot.decisions * 3.0 * pilot.values,
            optimiser: Optimiser::default(),
        };
        Ok(Self { course, checkpoint, network, league: League::default(), updater: Updater::default() })
    }

    /// `None` if `bytes` are damaged.
    pub fn resume(course: Course<'a>, bytes: &[u8]) -> Option<Self> {
        let (Saved::<Checkpoint> { checkpoint, members }, rows) = unpack(bytes).ok()?;
        let size = checkpoint.layout.rows();
        if !checkpoint.layout.is_sound() || rows.len() != size * (1 + members.len()) {
            return None;
        }
        let mut networks: Vec<Network> = rows.chunks(size).map(|rows| Network { rows: rows.to_vec() }).collect();
        let network = networks.pop()?;
        Some(Self { course, checkpoint, network, league: League { members, networks }, updater: Updater::default() })
    }

    pub fn save(&self) -> Vec<u8> {
        let saved = Saved { checkpoint: &self.checkpoint, members: self.league.members.clone() };
        pack(&saved, self.league.networks.iter().chain([&self.network]))
    }

    /// A small budget has smaller rounds, so that it still takes many steps.
    fn games_a_round(&self) -> u64 {
        (self.checkpoint.games / 400).clamp(4 * GAMES_A_TASK, MOST_GAMES_A_ROUND).next_multiple_of(2 * GAMES_A_TASK)
    }

    pub fn games_done(&self) -> u64 {
        self.checkpoint.games.min(self.checkpoint.rounds_done * self.games_a_round())
    }

    pub fn is_done(&self) -> bool {
        self.games_done() == self.checkpoint.games
    }

    fn terms_done(&self) -> u64 {
        TERMS * self.games_done() / self.checkpoint.games
    }

    /// Plays a round and learns from it. If that fails, nothing has changed.
    pub fn advance(&mut self) -> Result<(), Stopped> {
        let key = self.course.key("rounds").child(self.checkpoint.rounds_done);
        let games = self.games_a_round().min(self.checkpoint.games - self.games_done());
        let terms_before = self.terms_done();
        let done = self.games_done() as f32 / self.checkpoint.games as f32;
        let rollout = Rollout {
            course: self.course,
            layout: &self.checkpoint.layout,
            network: &self.network,
            league: &self.league,
            rewarding: Rewarding { weight_of_lead: WEIGHT_OF_LEAD.at(done), ..self.checkpoint.rewarding },
            most_moves: self.checkpoint.pilot.most_moves,
            kept: MOST_INPUTS_A_ROUND / (games as f64 * self.checkpoint.inputs_a_game.max(1.0)),
        };
        let play = |task: u64| {
            self.course.ensure_not_stopped()?;
            let played = rollout.play(key.child(task), GAMES_A_TASK.min(games - task * GAMES_A_TASK));
            played.map_err(|fault| self.course.failed(&fault))
        };
        let tasks = (0..games.div_ceil(GAMES_A_TASK) as usize).into_par_iter().with_max_len(1);
        let played: Vec<_> = tasks.map(|task| play(task as u64)).collect();
        let mut played = played.into_iter().collect::<Result<Vec<Experience>, _>>()?;

        let pace = Pace { rate: RATE.at(done), curiosity: CURIOSITY.at(done) };
        self.updater.learn(&mut self.network, &mut self.checkpoint.optimiser, &played, pace, &mut key.chance());
        self.league.note(played.iter_mut().flat_map(|experience| experience.meetings.drain(..)));
        self.checkpoint.note(&played, games);
        played.into_par_iter().for_each(drop);
        if self.terms_done() > terms_before { self.end_term() } else { Ok(()) }
    }

    fn end_term(&mut self) -> Result<(), Stopped> {
        self.league.admit(self.network.clone(), self.games_done());
        if !SURVEYED_AFTER.contains(&self.terms_done()) {
            return Ok(());
        }
        // It must not be cut short, or a saved training would go on without it.
        let course = Course { stop: &std::sync::atomic::AtomicBool::new(false), ..self.course };
        let key = course.key("survey").child(self.terms_done());
        let layout = &mut self.checkpoint.layout;
        layout.grow(&survey(course, key, self.checkpoint.pilot, layout, Some(&self.network))?);
        self.league.networks.iter_mut().chain([&mut self.network]).for_each(|network| network.extend_to(layout.rows()));
        Ok(())
    }
}

impl Checkpoint {
    fn note(&mut self, played: &[Experience], games: u64) {
        let leads: Vec<f32> =
            played.iter().flat_map(|experience| &experience.leads).copied().filter(|lead| lead.is_finite()).collect();
        let mean = |of: &dyn Fn(f32) -> f32| leads.iter().map(|&lead| of(lead) / leads.len() as f32).sum::<f32>();
        // The first round sets them, and later ones move them slowly, so that rewards keep their meaning.
        let weight = (1.0 / (1 + self.rounds_done) as f32).max(0.05);
        let Rewarding { usual_lead, spread_of_lead, .. } = &mut self.rewarding;
        *usual_lead += weight * (mean(&|lead| lead) - *usual_lead);
        let usual = *usual_lead;
        *spread_of_lead += weight * (mean(&|lead| (lead - usual).abs()) - *spread_of_lead);
        self.inputs_a_game = played.iter().map(|experience| experience.inputs).sum::<usize>() as f64 / games as f64;
        self.rounds_done += 1;
    }
}
