//! The training loop. Each iteration plays rollouts and makes a PPO update, and a checkpoint can be saved between them.

use lab_agents::learned::{InputLayout, Network, pack, unpack};
use lab_experiment::TrainingJob;
use lab_run::Stopped;
use lab_sim::MAX_MOVES;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::context::TrainingContext;
use super::league::{League, LeagueMember};
use super::move_cap::raised_cap;
use super::ppo::{Hyperparameters, Ppo};
use super::rmsprop::RmsProp;
use super::rollout::{Experience, RewardShaping, Rollout};
use super::sampling::{GameSize, measure_game_size, sample_decisions};

/// The default budget, unless the game is so long or so large that this many values would be read.
const DEFAULT_GAMES: f64 = 80_000.0;
const DEFAULT_WORK: f64 = 4e9;
/// What a decision costs besides its values, in values.
const WORK_OF_A_DECISION: f64 = 100.0;
const FEWEST_GAMES: f64 = 2000.0;
/// A player that must know several variants gets this many times as much.
const FOR_A_SWEEP: u64 = 2;
const GAMES_PER_TASK: u64 = 4;
const MAX_GAMES_PER_ITERATION: u64 = 256;
/// A training has this many equal phases, and the league gains a snapshot at the end of each.
const PHASES: u64 = 16;
/// The layout is extended from new samples after these phases, since better play reaches what random play does not.
const RESAMPLED_AFTER: [u64; 4] = [1, 2, 4, 8];
/// This bounds an iteration's memory.
const MAX_INPUTS_PER_ITERATION: f64 = 12e6;

/// With a higher learning rate, or a smaller entropy bonus, a player keeps to the first plan that works.
const LEARNING_RATE: LinearSchedule = LinearSchedule { first: 0.00105, last: 0.00005 };
const ENTROPY_BONUS: LinearSchedule = LinearSchedule { first: 0.2, last: 0.005 };
const LEAD_WEIGHT: LinearSchedule = LinearSchedule { first: 0.5, last: 0.1 };

/// A number that changes evenly over a training.
struct LinearSchedule {
    first: f32,
    last: f32,
}

impl LinearSchedule {
    fn at(&self, share_done: f32) -> f32 {
        self.first + (self.last - self.first) * share_done
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    pub layout: InputLayout,
    #[serde(rename = "pilot")]
    pub game_size: GameSize,
    /// The budget.
    pub games: u64,
    #[serde(rename = "rounds_done")]
    iterations_done: u64,
    #[serde(rename = "rewarding")]
    reward_shaping: RewardShaping,
    #[serde(rename = "inputs_a_game")]
    inputs_per_game: f64,
    optimiser: RmsProp,
    /// The last phase in which games that were cut short were played on, and did not end. Once a phase is enough.
    endless_in_phase: Option<u64>,
}

pub(crate) struct Trainer<'a> {
    pub context: TrainingContext<'a>,
    pub checkpoint: Checkpoint,
    pub network: Network,
    pub league: League,
    ppo: Ppo,
}

#[derive(Serialize, Deserialize)]
struct CheckpointHeader<P> {
    checkpoint: P,
    members: Vec<LeagueMember>,
}

/// The games that suit a game of this size, to two digits.
fn default_games(game_size: GameSize, job: &TrainingJob) -> u64 {
    let work = game_size.decisions.max(1.0) * (game_size.values + WORK_OF_A_DECISION);
    let games = (DEFAULT_WORK / work).clamp(FEWEST_GAMES, DEFAULT_GAMES) as u64;
    let step = 10u64.pow(games.ilog10() - 1);
    games / step * step * if job.setups.len() > 1 { FOR_A_SWEEP } else { 1 }
}

impl<'a> Trainer<'a> {
    pub fn begin(context: TrainingContext<'a>) -> Result<Self, Stopped> {
        let game_size = measure_game_size(context)?;
        let mut layout = InputLayout::default();
        layout.add_rule_inputs(context.game.info(), &context.job.rules());
        let samples = sample_decisions(context, context.key("survey"), game_size, &layout, None)?;
        layout.extend(&samples).map_err(Stopped::AuxiliaryFault)?;
        let network = Network::new(layout.rows(), &mut context.key("weights").chance());
        let checkpoint = Checkpoint {
            layout,
            game_size,
            games: context.job.config.games.unwrap_or_else(|| default_games(game_size, context.job)),
            iterations_done: 0,
            reward_shaping: RewardShaping { lead_weight: 0.0, mean_lead: 0.0, lead_deviation: 0.0 },
            inputs_per_game: game_size.decisions * 3.0 * game_size.values,
            optimiser: RmsProp::default(),
            endless_in_phase: None,
        };
        Ok(Self { context, checkpoint, network, league: League::default(), ppo: Ppo::default() })
    }

    /// `None` if `bytes` are damaged.
    pub fn resume(context: TrainingContext<'a>, bytes: &[u8]) -> Option<Self> {
        let (CheckpointHeader::<Checkpoint> { checkpoint, members }, rows) = unpack(bytes).ok()?;
        let size = checkpoint.layout.rows();
        if !checkpoint.layout.is_sound() || rows.len() != size * (1 + members.len()) {
            return None;
        }
        let mut networks: Vec<Network> = rows.chunks(size).map(|rows| Network { rows: rows.to_vec() }).collect();
        let network = networks.pop()?;
        Some(Self { context, checkpoint, network, league: League { members, networks }, ppo: Ppo::default() })
    }

    pub fn save(&self) -> Vec<u8> {
        let saved = CheckpointHeader { checkpoint: &self.checkpoint, members: self.league.members.clone() };
        pack(&saved, self.league.networks.iter().chain([&self.network]))
    }

    /// A small budget has smaller iterations, so that it still takes many steps.
    fn games_per_iteration(&self) -> u64 {
        (self.checkpoint.games / 400)
            .clamp(4 * GAMES_PER_TASK, MAX_GAMES_PER_ITERATION)
            .next_multiple_of(2 * GAMES_PER_TASK)
    }

    pub fn games_done(&self) -> u64 {
        self.checkpoint.games.min(self.checkpoint.iterations_done * self.games_per_iteration())
    }

    pub fn is_done(&self) -> bool {
        self.games_done() == self.checkpoint.games
    }

    fn phases_done(&self) -> u64 {
        PHASES * self.games_done() / self.checkpoint.games
    }

    /// Plays an iteration and learns from it. If that fails, nothing has changed. If its games need a higher cap, only
    /// that has.
    pub fn iterate(&mut self) -> Result<(), Stopped> {
        let key = self.context.key("rounds").child(self.checkpoint.iterations_done);
        let games = self.games_per_iteration().min(self.checkpoint.games - self.games_done());
        let phases_before = self.phases_done();
        let progress = self.games_done() as f32 / self.checkpoint.games as f32;
        let rollout = Rollout {
            context: self.context,
            layout: &self.checkpoint.layout,
            network: &self.network,
            league: &self.league,
            reward_shaping: RewardShaping { lead_weight: LEAD_WEIGHT.at(progress), ..self.checkpoint.reward_shaping },
            max_moves: self.checkpoint.game_size.max_moves,
            keep_rate: MAX_INPUTS_PER_ITERATION / (games as f64 * self.checkpoint.inputs_per_game.max(1.0)),
        };
        let play = |task: u64| {
            self.context.ensure_not_stopped()?;
            let played = rollout.play(key.child(task), GAMES_PER_TASK.min(games - task * GAMES_PER_TASK));
            played.map_err(|fault| self.context.failed(&fault))
        };
        let tasks = (0..games.div_ceil(GAMES_PER_TASK) as usize).into_par_iter().with_max_len(1);
        let played: Vec<_> = tasks.map(|task| play(task as u64)).collect();
        let mut played = played.into_iter().collect::<Result<Vec<Experience>, _>>()?;
        let is_cut = played.iter().any(|experience| experience.lengths.until_cut.is_some());
        if is_cut && self.checkpoint.endless_in_phase != Some(phases_before) {
            let whole = Rollout { max_moves: MAX_MOVES, keep_rate: 0.0, ..rollout };
            let replay = |task, games| {
                self.context.ensure_not_stopped()?;
                Ok(whole.play(key.child(task), games).map_err(|fault| self.context.failed(&fault))?.lengths)
            };
            let lengths = played.iter().map(|experience| experience.lengths);
            if let Some(cap) = raised_cap(rollout.max_moves, lengths, replay)? {
                self.checkpoint.inputs_per_game *= f64::from(cap) / f64::from(rollout.max_moves);
                self.checkpoint.game_size.max_moves = cap;
                return Ok(());
            }
            self.checkpoint.endless_in_phase = Some(phases_before);
        }

        let hyperparameters =
            Hyperparameters { learning_rate: LEARNING_RATE.at(progress), entropy_bonus: ENTROPY_BONUS.at(progress) };
        self.ppo.update(&mut self.network, &mut self.checkpoint.optimiser, &played, hyperparameters, &mut key.chance());
        self.league.record_games(played.iter_mut().flat_map(|experience| experience.league_games.drain(..)));
        self.checkpoint.record_iteration(&played, games);
        played.into_par_iter().for_each(drop);
        if self.phases_done() > phases_before { self.end_phase() } else { Ok(()) }
    }

    fn end_phase(&mut self) -> Result<(), Stopped> {
        self.league.add_snapshot(self.network.clone(), self.games_done());
        if !RESAMPLED_AFTER.contains(&self.phases_done()) {
            return Ok(());
        }
        // It must not be cut short, or a saved training would go on without it.
        let context = TrainingContext { stop: &std::sync::atomic::AtomicBool::new(false), ..self.context };
        let key = context.key("survey").child(self.phases_done());
        let layout = &mut self.checkpoint.layout;
        let samples = sample_decisions(context, key, self.checkpoint.game_size, layout, Some(&self.network))?;
        layout.extend(&samples).map_err(Stopped::AuxiliaryFault)?;
        self.league.networks.iter_mut().chain([&mut self.network]).for_each(|network| network.extend_to(layout.rows()));
        Ok(())
    }
}

impl Checkpoint {
    fn record_iteration(&mut self, played: &[Experience], games: u64) {
        let leads: Vec<f32> =
            played.iter().flat_map(|experience| &experience.leads).copied().filter(|lead| lead.is_finite()).collect();
        let mean = |of: &dyn Fn(f32) -> f32| leads.iter().map(|&lead| of(lead) / leads.len() as f32).sum::<f32>();
        // The first iteration sets them, and later ones move them slowly, so that rewards keep their meaning.
        let weight = (1.0 / (1 + self.iterations_done) as f32).max(0.05);
        let RewardShaping { mean_lead, lead_deviation, .. } = &mut self.reward_shaping;
        *mean_lead += weight * (mean(&|lead| lead) - *mean_lead);
        let centre = *mean_lead;
        *lead_deviation += weight * (mean(&|lead| (lead - centre).abs()) - *lead_deviation);
        self.inputs_per_game = played.iter().map(|experience| experience.inputs).sum::<usize>() as f64 / games as f64;
        self.iterations_done += 1;
    }
}
