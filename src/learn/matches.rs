//! Games between one favoured side and the rest of the table. The sides take turns at being that one.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use lab_agents::learned::{Conditioning, Decider, InputLayout, Policy, Viewpoint};
use lab_engine::{Fault, Seat, SeatSet, Stream};
use lab_run::Stopped;
use lab_sim::{AgentId, Controller, DecisionPoint, Entry, MAX_MOVES, SeedKey, Setup};
use lab_stats::{Confidence, Estimate};
use rayon::prelude::*;

use super::context::random_seating;
use super::habits::{ChoiceCounts, ChoiceLog};
use super::match_format::MatchFormat;
use super::move_cap::{GameLengths, raised_cap};

/// Who plays for the favoured side, or for the others.
#[derive(Clone, Copy)]
pub enum Contender<'a> {
    Policy(&'a Policy),
    /// The setup's agents, in any of their seat orders. As a policy is, they are asked only when there is a choice.
    Agents,
    /// One of the setup's agents, in all of these seats. It is asked for every move, as in an experiment, so its
    /// choices cannot be counted.
    Agent(AgentId),
}

#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub game: &'a Entry,
    /// The variants that it is spread over.
    pub setups: &'a [Setup],
    /// What the policies read, and what choices are counted by.
    pub layout: &'a InputLayout,
    pub favoured: Contender<'a>,
    pub others: Contender<'a>,
    pub format: MatchFormat,
    /// Whether to count the favoured side's choices, which is slower.
    pub counts_choices: bool,
    pub stop: &'a AtomicBool,
}

/// How the favoured side did, in the games that count.
#[derive(Default)]
pub struct MatchResult {
    pub games: u64,
    pub wins: f64,
    /// What it would have won as an average side of those same games.
    pub even_wins: f64,
    /// The same, game by game. The side gets it on average if its contender makes no difference, however uneven the
    /// teams.
    pub even_shares: Vec<f64>,
    /// By which of the starting sides was the favoured one.
    pub by_side: Vec<SideResult>,
    pub choices: ChoiceCounts,
    /// The games that never ended, whether or not they count.
    pub endless: u64,
}

#[derive(Clone, Copy, Default)]
pub struct SideResult {
    pub games: u64,
    pub wins: f64,
}

struct PlayedTask {
    result: MatchResult,
    lengths: GameLengths,
}

impl MatchResult {
    pub fn rate(&self, confidence: Confidence) -> Option<Estimate> {
        lab_stats::rate(self.wins, self.games as f64, confidence)
    }

    /// What an average side won. Among rivals, who share one win a game, that is hardly an estimate.
    pub fn par(&self, has_one_side: bool, confidence: Confidence) -> Option<Estimate> {
        let rate = lab_stats::rate(self.even_wins, self.games as f64, confidence)?;
        Some(if has_one_side { rate } else { Estimate::exactly(rate.value) })
    }

    fn add_for_side(&mut self, side: usize, more: SideResult) {
        self.by_side.resize(self.by_side.len().max(side + 1), SideResult::default());
        self.by_side[side].games += more.games;
        self.by_side[side].wins += more.wins;
    }

    pub fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.even_wins += other.even_wins;
        self.even_shares.extend(other.even_shares);
        (0..).zip(other.by_side).for_each(|(side, more)| self.add_for_side(side, more));
        self.choices.merge(other.choices);
        self.endless += other.endless;
    }
}

struct MatchController<'a> {
    contest: &'a Match<'a>,
    setup: &'a Setup,
    conditioning: Conditioning,
    game: u64,
    luck: Stream,
    sides: Vec<SeatSet>,
    favoured: SeatSet,
    /// By seat.
    choice_logs: Vec<ChoiceLog>,
    decider: Decider,
}

impl Match<'_> {
    pub fn play(&self, key: SeedKey, games: u64) -> Result<MatchResult, Stopped> {
        let size = self.format.games_per_task;
        let play = |task: u64| self.play_task(key, task * size..games.min((task + 1) * size));
        let tasks: Vec<_> = (0..games.div_ceil(size)).into_par_iter().map(play).collect();
        let tasks = tasks.into_iter().collect::<Result<Vec<_>, _>>()?;
        let with_cap = |max_moves| Self { format: MatchFormat { max_moves, ..self.format }, ..*self };
        let replay = |task, games| Ok(with_cap(MAX_MOVES).play_task(key, task * size..task * size + games)?.lengths);
        if let Some(cap) = raised_cap(self.format.max_moves, tasks.iter().map(|task| task.lengths), replay)? {
            return with_cap(cap).play(key, games);
        }
        let mut total = MatchResult::default();
        tasks.into_iter().for_each(|task| total.merge(task.result));
        total.wins /= self.format.scoring.whole_win();
        Ok(total)
    }

    fn ensure_not_stopped(&self) -> Result<(), Stopped> {
        Stopped::check(self.stop)
    }

    /// Its `wins` are in the units of the scoring, so that whole numbers add up exactly.
    fn play_task(&self, key: SeedKey, games: Range<u64>) -> Result<PlayedTask, Stopped> {
        self.ensure_not_stopped()?;
        let mut luck = key.child(u64::MAX - games.start).chance();
        let setup = &self.setups[luck.below(self.setups.len())];
        let mut controller = MatchController {
            contest: self,
            setup,
            conditioning: self.layout.conditioning(&setup.rules),
            game: 0,
            luck,
            sides: Vec::new(),
            favoured: SeatSet::EMPTY,
            choice_logs: Vec::new(),
            decider: Decider::default(),
        };
        let MatchFormat { scoring, max_moves, .. } = self.format;
        let mut environment = self.game.environment(setup, self.layout).map_err(Stopped::AuxiliaryFault)?;
        let mut result = MatchResult::default();
        let mut lengths = GameLengths::default();
        for game in games {
            self.ensure_not_stopped()?;
            controller.game = game;
            let episode =
                environment.play(key.child(game), max_moves, &mut controller).map_err(Stopped::AuxiliaryFault)?;
            lengths.add(&episode);
            result.endless += u64::from(episode.victory.is_none());
            if !scoring.counts(&episode) {
                continue;
            }
            let of_all_sides: f64 = controller.sides.iter().map(|&side| scoring.score(&episode, side)).sum();
            let even_share = of_all_sides / (scoring.whole_win() * controller.sides.len() as f64);
            result.games += 1;
            result.wins += scoring.score(&episode, controller.favoured);
            let side = controller.sides.iter().position(|&side| side == controller.favoured).unwrap_or_default();
            result.add_for_side(
                side,
                SideResult { games: 1, wins: scoring.score(&episode, controller.favoured) / scoring.whole_win() },
            );
            result.even_wins += even_share;
            result.even_shares.push(even_share);
            for seat in controller.favoured.iter().filter(|_| self.counts_choices) {
                result.choices.add(self.layout, &controller.choice_logs[seat.index()]);
            }
        }
        Ok(PlayedTask { result, lengths })
    }
}

impl<'a> MatchController<'a> {
    fn contender_in(&self, seat: Seat) -> Contender<'a> {
        if self.favoured.contains(seat) { self.contest.favoured } else { self.contest.others }
    }
}

impl Controller for MatchController<'_> {
    fn begin(&mut self, sides: &[SeatSet]) -> Vec<usize> {
        self.sides = sides.to_vec();
        self.favoured = self.contest.format.rotation.favoured(sides, self.game);
        self.choice_logs = Seat::all(self.setup.players).map(|_| ChoiceLog::default()).collect();
        let mut agents = random_seating(self.setup, &mut self.luck);
        for seat in Seat::all(self.setup.players) {
            if let Contender::Agent(agent) = self.contender_in(seat) {
                agents[seat.index()] = agent.index();
            }
        }
        agents
    }

    fn controls(&self, seat: Seat) -> bool {
        !matches!(self.contender_in(seat), Contender::Agent(_))
    }

    fn decide(&mut self, decision: &mut dyn DecisionPoint) -> Result<usize, Fault> {
        let Match { layout, counts_choices, .. } = *self.contest;
        let seat = decision.seat();
        let is_favoured = self.favoured.contains(seat);
        let contender = self.contender_in(seat);
        let is_counted = is_favoured && counts_choices;
        let chosen = if let Contender::Policy(policy) = contender {
            let view = Viewpoint { layout, conditioning: &self.conditioning, seat };
            self.decider.play(policy, view, decision.for_player(), &mut self.luck)?
        } else {
            if is_counted {
                decision.for_player().observe(self.luck.bits(), &mut self.decider.observation)?;
            }
            decision.ask_agent()?
        };
        if is_counted {
            self.choice_logs[seat.index()].record(layout, &self.decider.observation, chosen);
        }
        Ok(chosen)
    }
}
