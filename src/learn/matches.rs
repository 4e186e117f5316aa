//! Games in earnest between one side and the rest of the table. The sides take turns at being that one.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::course::any_seating;
use super::habits::{Choices, Diary};
use lab_agents::learned::{Briefing, ItemId, Layout, Network, Prompt, Thought};
use lab_engine::{Fault, Observation, Seat, SeatSet, Stream};
use lab_run::Stopped;
use lab_sim::{Coach, Decision, Entry, SeedKey, Setup};
use lab_stats::{Confidence, Estimate};

const GAMES_A_TASK: u64 = 12;

#[derive(Clone, Copy)]
pub enum Contender<'a> {
    Player {
        network: &'a Network,
        bans: &'a [ItemId],
    },
    /// The setup's, in any of their seat orders.
    Agents,
}

impl<'a> Contender<'a> {
    pub fn free(network: &'a Network) -> Self {
        Self::Player { network, bans: &[] }
    }
}

#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub game: &'a Entry,
    /// The variants that it is spread over.
    pub setups: &'a [Setup],
    pub layout: &'a Layout,
    pub favoured: Contender<'a>,
    pub others: Contender<'a>,
    pub most_moves: u32,
    /// Whether to count the favoured side's choices, which is slower.
    pub notes_choices: bool,
    pub stop: &'a AtomicBool,
}

/// How the favoured side did. A game that was cut short is not won.
#[derive(Default)]
pub struct MatchResult {
    pub games: u64,
    pub wins: f64,
    /// What it would have won as an average side of those same games.
    pub even_wins: f64,
    pub choices: Choices,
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

    pub fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.even_wins += other.even_wins;
        self.choices.merge(other.choices);
    }
}

struct Referee<'a> {
    terms: &'a Match<'a>,
    setup: &'a Setup,
    /// The favoured side's, and the others'.
    briefings: [Briefing; 2],
    game: u64,
    luck: Stream,
    sides: Vec<SeatSet>,
    favoured: SeatSet,
    /// By seat.
    diaries: Vec<Diary>,
    sight: Observation,
    prompt: Prompt,
    thought: Thought,
}

impl Match<'_> {
    pub fn play(&self, key: SeedKey, games: u64) -> Result<MatchResult, Stopped> {
        let play = |task: u64| {
            if self.stop.load(Ordering::Relaxed) {
                return Err(Stopped::Interrupted);
            }
            self.play_some(key, task * GAMES_A_TASK..games.min((task + 1) * GAMES_A_TASK)).map_err(Stopped::Aside)
        };
        let mut total = MatchResult::default();
        for tally in (0..games.div_ceil(GAMES_A_TASK)).into_par_iter().map(play).collect::<Vec<_>>() {
            total.merge(tally?);
        }
        Ok(total)
    }

    fn play_some(&self, key: SeedKey, games: std::ops::Range<u64>) -> Result<MatchResult, Fault> {
        let mut luck = key.child(u64::MAX - games.start).chance();
        let setup = &self.setups[luck.below(self.setups.len())];
        let briefing = self.layout.briefing(&setup.rules);
        let briefed = |contender| match contender {
            Contender::Player { bans, .. } => briefing.banning(self.layout, bans.iter().copied()),
            Contender::Agents => Briefing::default(),
        };
        let mut referee = Referee {
            terms: self,
            setup,
            briefings: [self.favoured, self.others].map(briefed),
            game: 0,
            luck,
            sides: Vec::new(),
            favoured: SeatSet::EMPTY,
            diaries: Vec::new(),
            sight: Observation::default(),
            prompt: Prompt::default(),
            thought: Thought::default(),
        };
        let mut practice = self.game.practice(setup, self.layout)?;
        let mut tally = MatchResult::default();
        for game in games {
            referee.game = game;
            let ending = practice.play(key.child(game), self.most_moves, &mut referee)?;
            // Seats that start together may end on different teams.
            let share = |side: &SeatSet| {
                side.iter().map(|seat| f64::from(ending.seats[seat.index()].share)).sum::<f64>() / side.len() as f64
            };
            tally.games += 1;
            tally.wins += share(&referee.favoured);
            tally.even_wins += referee.sides.iter().map(share).sum::<f64>() / referee.sides.len() as f64;
            for seat in referee.favoured.iter().filter(|_| self.notes_choices) {
                tally.choices.add(self.layout, &referee.diaries[seat.index()]);
            }
        }
        Ok(tally)
    }
}

impl Coach for Referee<'_> {
    fn begin(&mut self, sides: &[SeatSet]) -> Vec<usize> {
        self.sides = sides.to_vec();
        self.favoured = sides[(self.game % sides.len() as u64) as usize];
        self.diaries = Seat::all(self.setup.players).map(|_| Diary::default()).collect();
        any_seating(self.setup, &mut self.luck)
    }

    fn decide(&mut self, decision: &mut dyn Decision) -> Result<usize, Fault> {
        let Match { layout, favoured, others, notes_choices, .. } = *self.terms;
        let seat = decision.seat();
        let is_favoured = self.favoured.contains(seat);
        let contender = if is_favoured { favoured } else { others };
        let is_noted = is_favoured && notes_choices;
        if is_noted || matches!(contender, Contender::Player { .. }) {
            decision.look(self.luck.bits(), &mut self.sight)?;
        }
        let chosen = match contender {
            Contender::Agents => decision.ask_agent()?,
            Contender::Player { network, .. } => {
                self.prompt.pose(layout, &self.sight, seat, &self.briefings[usize::from(!is_favoured)]);
                network.think(&self.prompt, &mut self.thought);
                self.prompt.place_of(self.thought.decide(&mut self.luck))
            }
        };
        if is_noted {
            self.diaries[seat.index()].note(layout, &self.sight, chosen);
        }
        Ok(chosen)
    }
}
