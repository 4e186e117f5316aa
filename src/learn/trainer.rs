//! The training loop. Each iteration plays rollouts and learns from them, and a checkpoint can be saved between two.

use lab_agents::learned::{InputLayout, Network, PlaySettings, Policy, Spreads, Unpacked, pack, unpack};
use lab_run::Stopped;
use lab_sim::MAX_MOVES;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::context::TrainingContext;
use super::experience::{Experience, Gains, Mean};
use super::league::{League, LeagueMember};
use super::minibatch::{Ascent, Scratch};
use super::move_cap::raised_cap;
use super::ppo::{AfterstateValues, Ppo};
use super::rmsprop::RmsProp;
use super::rollout::Rollout;
use super::sampling::{GameSize, measure_game_size, sample_decisions};
use super::schedule::Schedule;

const GAMES_PER_TASK: u64 = 4;
/// The layout is extended from new samples after these phases, since better play reaches what random play does not.
const RESAMPLED_AFTER: [u64; 2] = [1, 3];
/// This bounds an iteration's memory.
const MAX_INPUTS_PER_ITERATION: f64 = 12e6;
/// The λ of GAE is such that a seat's game is this many times as long as an advantage looks ahead. With a shorter look, a
/// player grabs points and builds nothing.
const HORIZONS: f32 = 3.0;
const HORIZONS_WITH_A_CRITIC: f32 = 5.5;
const LEAST_LAMBDA: f32 = 0.7;
const MOST_LAMBDA: f32 = 0.95;
/// In wins a game. Tries make each decision about three times as slow, and are given up if they gain less.
const LEAST_GAIN: f32 = 0.025;
const LEAST_GAIN_A_DECISION: f32 = 0.002;
const MOST_COST_OF_MIXING: f32 = 0.01;

#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    pub layout: InputLayout,
    pub game_size: GameSize,
    pub schedule: Schedule,
    iterations_done: u64,
    inputs_per_game: f64,
    pub work_per_game: f64,
    /// In the present phase.
    gains: Gains,
    /// Those of one seat.
    decisions_per_game: f32,
    of_actor: RmsProp,
    of_critic: RmsProp,
    /// The last phase in which games that were cut short were played on, and did not end. Once a phase is enough.
    endless_in_phase: Option<u64>,
}

pub(crate) struct Trainer<'a> {
    pub context: TrainingContext<'a>,
    pub checkpoint: Checkpoint,
    pub policy: Policy,
    pub league: League,
    parts: Vec<Scratch>,
}

#[derive(Serialize, Deserialize)]
struct CheckpointHeader<C> {
    checkpoint: C,
    members: Vec<LeagueMember>,
    /// The league's, and then the learner's.
    policies: Vec<SavedPolicy>,
}

#[derive(Serialize, Deserialize)]
struct SavedPolicy {
    style: PlaySettings,
    has_critic: bool,
}

impl<'a> Trainer<'a> {
    pub fn begin(context: TrainingContext<'a>) -> Result<Self, Stopped> {
        let start = context.job.start.as_deref();
        let game_size = measure_game_size(context)?;
        let mut layout = start.map(|start| start.layout.clone()).unwrap_or_default();
        layout.add_rule_inputs(context.game.info(), &context.job.rules());
        let mut luck = context.key("weights").chance();
        let mut policy = start.map(|start| start.policy.searching(0));
        policy.iter_mut().flat_map(Policy::networks_mut).for_each(|network| network.extend_to(&layout, &mut luck));
        let samples = sample_decisions(context, context.key("survey"), game_size, &layout, policy.as_ref())?;
        layout.extend(&samples).map_err(Stopped::AuxiliaryFault)?;
        let mut policy = policy.unwrap_or_else(|| {
            let mut actor = Network::new(&layout, &mut luck);
            actor.trust_effects();
            Policy { actor, critic: Some(Network::new(&layout, &mut luck)), style: PlaySettings::default() }
        });
        policy.networks_mut().for_each(|network| network.extend_to(&layout, &mut luck));
        policy.critic.take_if(|_| !context.can_copy_states());
        let inputs_per_game = game_size.decisions * 3.0 * game_size.values;
        let work_per_game = game_size.decisions.max(1.0) * (15_000.0 + 150.0 * game_size.values);
        let checkpoint = Checkpoint {
            layout,
            game_size,
            schedule: Schedule::new(context, game_size, work_per_game),
            iterations_done: 0,
            inputs_per_game,
            work_per_game,
            gains: Gains::default(),
            decisions_per_game: game_size.decisions as f32 / context.players() as f32,
            of_actor: RmsProp::default(),
            of_critic: RmsProp::default(),
            endless_in_phase: None,
        };
        Ok(Self { context, checkpoint, policy, league: League::default(), parts: Vec::new() })
    }

    /// `None` if `bytes` are damaged.
    pub fn resume(context: TrainingContext<'a>, bytes: &[u8]) -> Option<Self> {
        let Unpacked::<CheckpointHeader<Checkpoint>> { header, rows, .. } = unpack(bytes).ok()?;
        let CheckpointHeader { checkpoint, members, policies } = header;
        let mut networks =
            rows.chunks_exact(checkpoint.layout.rows().max(1)).map(|rows| Network { rows: rows.to_vec() });
        let restored = |SavedPolicy { style, has_critic }| {
            Some(Policy {
                actor: networks.next()?,
                critic: if has_critic { Some(networks.next()?) } else { None },
                style,
            })
        };
        let mut policies: Vec<Policy> = policies.into_iter().map(restored).collect::<Option<_>>()?;
        let policy = policies.pop().filter(|_| checkpoint.layout.is_sound() && policies.len() == members.len())?;
        Some(Self { context, checkpoint, policy, league: League { members, policies }, parts: Vec::new() })
    }

    pub fn save(&self) -> Vec<u8> {
        let all = || self.league.policies.iter().chain([&self.policy]);
        let policies =
            all().map(|policy| SavedPolicy { style: policy.style, has_critic: policy.critic.is_some() }).collect();
        let header = CheckpointHeader { checkpoint: &self.checkpoint, members: self.league.members.clone(), policies };
        pack(&header, all().flat_map(Policy::networks))
    }

    pub fn schedule(&self) -> &Schedule {
        &self.checkpoint.schedule
    }

    /// Gives a finished training more games, if it may have them.
    pub fn train_on(&mut self) -> bool {
        let again = self.schedule().again(self.checkpoint.work_per_game);
        again.inspect(|again| self.checkpoint.schedule = *again).is_some()
    }

    /// Plays an iteration and learns from it. If that fails, nothing has changed. If its games need a higher cap, only
    /// that has.
    pub fn iterate(&mut self) -> Result<(), Stopped> {
        let (games, hyperparameters) = (self.schedule().games_of_next_iteration(), self.schedule().hyperparameters());
        let Some(mut played) = self.play(games, hyperparameters.lead_weight)? else { return Ok(()) };

        let luck = self.context.key("rounds").child(self.checkpoint.iterations_done).chance();
        let mut ascent = Ascent { experience: &played, parts: &mut self.parts, luck };
        let (Policy { actor, critic, .. }, rate) = (&mut self.policy, hyperparameters.learning_rate);
        ascent.optimise(&Ppo::new(&played, hyperparameters.entropy_bonus), actor, &mut self.checkpoint.of_actor, rate);
        if let Some(critic) = critic {
            ascent.optimise(&AfterstateValues, critic, &mut self.checkpoint.of_critic, rate);
        }
        self.league.record_games(played.iter_mut().flat_map(|experience| experience.league_games.drain(..)));
        self.checkpoint.record_iteration(&played, games, &mut self.policy.style.spreads);
        played.into_par_iter().for_each(drop);
        if self.checkpoint.schedule.advance(games, self.checkpoint.work_per_game) { self.end_phase() } else { Ok(()) }
    }

    /// `None` if it has raised the cap on a game's length, and must play again.
    fn play(&mut self, games: u64, lead_weight: f32) -> Result<Option<Vec<Experience>>, Stopped> {
        let (context, checkpoint) = (self.context, &mut self.checkpoint);
        let key = context.key("rounds").child(checkpoint.iterations_done);
        let horizons = if self.policy.critic.is_some() { HORIZONS_WITH_A_CRITIC } else { HORIZONS };
        let rollout = Rollout {
            context,
            layout: &checkpoint.layout,
            policy: &self.policy,
            league: &self.league,
            lead_weight,
            lambda: (1.0 - horizons / checkpoint.decisions_per_game).clamp(LEAST_LAMBDA, MOST_LAMBDA),
            max_moves: checkpoint.game_size.max_moves,
            keep_rate: MAX_INPUTS_PER_ITERATION / (games as f64 * checkpoint.inputs_per_game.max(1.0)),
        };
        let play = |rollout: &Rollout<'_>, task: u64, games| {
            context.ensure_not_stopped()?;
            rollout.play(key.child(task), games).map_err(|fault| context.failed(&fault))
        };
        let tasks =
            (0..games.div_ceil(GAMES_PER_TASK) as usize).into_par_iter().with_max_len(1).map(|task| task as u64);
        let played: Vec<_> =
            tasks.map(|task| play(&rollout, task, GAMES_PER_TASK.min(games - task * GAMES_PER_TASK))).collect();
        let played = played.into_iter().collect::<Result<Vec<Experience>, _>>()?;
        let is_cut = played.iter().any(|experience| experience.lengths.until_cut.is_some());
        if is_cut && checkpoint.endless_in_phase != Some(checkpoint.schedule.phases_done) {
            let whole = Rollout { max_moves: MAX_MOVES, keep_rate: 0.0, ..rollout };
            let lengths = played.iter().map(|experience| experience.lengths);
            if let Some(cap) =
                raised_cap(rollout.max_moves, lengths, |task, games| Ok(play(&whole, task, games)?.lengths))?
            {
                checkpoint.inputs_per_game *= f64::from(cap) / f64::from(rollout.max_moves);
                checkpoint.game_size.max_moves = cap;
                return Ok(None);
            }
            checkpoint.endless_in_phase = Some(checkpoint.schedule.phases_done);
        }
        Ok(Some(played))
    }

    fn end_phase(&mut self) -> Result<(), Stopped> {
        let Schedule { phases_done, games_done, .. } = *self.schedule();
        let gains = std::mem::take(&mut self.checkpoint.gains);
        let Checkpoint { game_size, schedule, decisions_per_game, .. } = self.checkpoint;
        let do_tries_pay = gains.from_tries.get() >= LEAST_GAIN.max(LEAST_GAIN_A_DECISION * decisions_per_game);
        // Without luck the prior soon knows the lines that are played, but tries still help it to find better ones.
        // Later in a training the prior has caught up, so a small gain does not show that they are idle.
        self.policy.critic.take_if(|_| game_size.has_luck() && !do_tries_pay && schedule.is_early());
        // In a game of bluff, unlikely moves do as well as the rest, and a player that drops them can be read.
        let mixes =
            game_size.has_secrets && self.schedule().is_done() && gains.from_min_p.at_most() < MOST_COST_OF_MIXING;
        self.policy.style.min_p = if mixes { PlaySettings::MIN_P_WHEN_MIXING } else { PlaySettings::MIN_P };
        self.league.add_snapshot(self.policy.clone(), games_done);
        if !RESAMPLED_AFTER.contains(&phases_done) || self.context.job.start.is_some() {
            return Ok(());
        }
        // It must not be cut short, or a saved training would go on without it.
        let context = TrainingContext { stop: &std::sync::atomic::AtomicBool::new(false), ..self.context };
        let key = context.key("survey").child(games_done);
        let layout = &mut self.checkpoint.layout;
        let samples = sample_decisions(context, key, self.checkpoint.game_size, layout, Some(&self.policy))?;
        layout.extend(&samples).map_err(Stopped::AuxiliaryFault)?;
        let networks = self.league.policies.iter_mut().chain([&mut self.policy]).flat_map(Policy::networks_mut);
        networks.for_each(|network| network.extend_to(layout, &mut key.chance()));
        Ok(())
    }
}

impl Checkpoint {
    fn record_iteration(&mut self, played: &[Experience], games: u64, spreads: &mut Spreads) {
        let merged = |of: fn(&Experience) -> Mean| {
            let mut all = Mean::default();
            played.iter().for_each(|experience| all.merge(of(experience)));
            all
        };
        let leads: Vec<f32> = played.iter().flat_map(|it| &it.leads).copied().filter(|lead| lead.is_finite()).collect();
        let mean = |of: &dyn Fn(f32) -> f32| leads.iter().map(|&lead| of(lead) / leads.len() as f32).sum::<f32>();
        // The first iterations set them, and later ones move them slowly, so that rewards keep their meaning.
        let weight = (1.0 / (1 + self.iterations_done) as f32).max(0.05);
        let follow = |known: &mut f32, seen: f32| *known += weight * (seen - *known);
        follow(&mut spreads.mean_lead, mean(&|lead| lead));
        follow(&mut spreads.lead_deviation, mean(&|lead| (lead - spreads.mean_lead).abs()));
        follow(&mut spreads.of_values, merged(|it| it.value_gaps).get().max(0.005));
        follow(&mut spreads.of_leads, merged(|it| it.lead_gaps).get());
        self.gains.from_tries.merge(merged(|it| it.gains.from_tries));
        self.gains.from_min_p.merge(merged(|it| it.gains.from_min_p));
        follow(&mut self.decisions_per_game, merged(|it| it.decisions).get());
        self.inputs_per_game = played.iter().map(|it| it.inputs).sum::<usize>() as f64 / games as f64;
        let work = played.iter().map(|it| it.work).sum::<f64>() / games as f64;
        self.work_per_game += f64::from(weight.max(0.1)) * (work - self.work_per_game);
        self.iterations_done += 1;
    }
}
