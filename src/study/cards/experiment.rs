//! The games that measure every card at once: ordinary ones, and ones in which cards are refused by lot.

use std::sync::atomic::AtomicBool;

use lab_engine::{Name, Pace};
use lab_experiment::{Plan, VariantId};
use lab_run::{Stopped, seconds_each};
use lab_sim::{MAX_MOVES, Restriction, Series, Setup, Taking, TakingSurvey};
use lab_stats::{Confidence, Estimate};
use rayon::prelude::*;

use super::counts::{CardTally, SharedTally};
use crate::series::{Batch, StudySeries};

/// More refusals would measure each card better, but in games that are less like real ones.
const REFUSAL: f64 = 0.2;
const GAMES_FOR_A_CARD: u64 = 60;
const FEWEST_GAMES: u64 = 4000;
const GAMES_OF_SLOW_AGENTS: u64 = 400;
/// A small run stays small.
const TIMES_THE_SEARCH: u64 = 2;
/// Unless the file sets the games, they have no more decisions than this for each of those games.
const DECISIONS_A_GAME: u64 = 400;
/// The survey goes on until it has seen this many decisions, or games.
const SURVEYED_DECISIONS: u64 = 3000;
const SURVEYED_GAMES: u64 = 200;
/// A refusal may leave a game with no way to end. It is given up at this many times the longest that was seen.
const LONGEST_TIMES: u32 = 5;
const BATCH: u64 = 48;
/// So many batches are played side by side, which bounds the tallies in memory.
const WAVE: usize = 64;

pub(super) struct CardExperiment<'a> {
    plan: &'a Plan,
    series: StudySeries,
    pub taking: Taking,
    /// Of restricted play. There are half as many ordinary ones.
    games: u64,
    most_decisions: u32,
}

pub(super) struct CardGames {
    players: usize,
    ordinary: SharedTally,
    restricted: SharedTally,
}

impl<'a> CardExperiment<'a> {
    /// `None` if it is not wanted, or if the game has nothing to refuse.
    pub fn new(plan: &'a Plan, variant: VariantId) -> Result<Option<Self>, Stopped> {
        let report = &plan.report;
        let Some(series) = StudySeries::new(plan, variant).filter(|_| report.bans.unwrap_or(report.games != Some(0)))
        else {
            return Ok(None);
        };
        // A search would make each game many times as slow, and a player that is refused a card cannot use one.
        let series = series.with_setups(Setup::without_search);
        let setup = &series.first().setup;
        let (info, is_slow) = (plan.game.info(), plan.game.pace(setup) == Pace::Slow);
        let played = plan.case_of(variant).games.most() * plan.variant(variant).line_ups;
        let survey = survey(plan, series.first(), if is_slow { 2 } else { SURVEYED_GAMES.min(played) })?;
        let in_decks = setup.cards(info);
        let tries_actions = info.actions.len() > 1 && report.bans.unwrap_or(setup.seated_players().next().is_some());
        let Some(taking) = survey.taking(&in_decks).or(tries_actions.then_some(Taking::Actions)) else {
            return Ok(None);
        };

        let cards = in_decks.len().max(survey.credited.len()) as u64;
        let usual = if is_slow { GAMES_OF_SLOW_AGENTS } else { FEWEST_GAMES.max(GAMES_FOR_A_CARD * cards) };
        let work = if matches!(taking, Taking::Tried { .. }) { survey.moves } else { survey.decisions };
        let affordable = usual * DECISIONS_A_GAME * survey.games / work.max(1);
        let games =
            report.games.filter(|&games| games > 0).unwrap_or(usual.min(affordable).min(TIMES_THE_SEARCH * played));
        let most_decisions = (LONGEST_TIMES * survey.longest.max(100)).min(MAX_MOVES);
        Ok(Some(Self { plan, series, taking, games, most_decisions }))
    }

    pub fn setup(&self) -> &Setup {
        &self.series.first().setup
    }

    pub fn play(&self, stop: &AtomicBool) -> Result<CardGames, Stopped> {
        Ok(CardGames {
            players: self.setup().players,
            ordinary: self.tally(&self.series, self.games.div_ceil(2), 0.0, stop)?,
            restricted: self.tally(&self.restricted_series(), self.games, REFUSAL, stop)?,
        })
    }

    fn restricted_series(&self) -> StudySeries {
        self.series.with_setups(|setup| Setup { bars_moves: true, ..setup.clone() }).with_other_seeds()
    }

    fn restriction(&self, refusal: f64) -> Restriction<'_> {
        Restriction { taking: &self.taking, refusal, most_decisions: self.most_decisions }
    }

    fn tally(&self, series: &StudySeries, games: u64, refusal: f64, stop: &AtomicBool) -> Result<SharedTally, Stopped> {
        let play = |batch: &Batch| {
            Stopped::check(stop)?;
            let mut tally = CardTally::default();
            let played = self.plan.game.play_restricted(
                series.of(batch),
                batch.games.clone(),
                self.restriction(refusal),
                |game| tally.add_game(game),
            );
            played.map(|()| tally).map_err(Stopped::AuxiliaryFault)
        };
        let mut shared = SharedTally {
            trainings: vec![CardTally::default(); series.trainings() as usize],
            ..SharedTally::default()
        };
        let size = if self.plan.game.pace(self.setup()) == Pace::Slow { 4 } else { BATCH };
        for wave in series.batches(games, size).chunks(WAVE) {
            for (batch, tally) in wave.iter().zip(wave.par_iter().with_max_len(1).map(play).collect::<Vec<_>>()) {
                let tally = tally?;
                shared.all.merge(&tally);
                shared.trainings[batch.replicate.index()].merge(&tally);
            }
        }
        Ok(shared)
    }
}

fn survey(plan: &Plan, series: &Series, most_games: u64) -> Result<TakingSurvey, Stopped> {
    let watch = |may_copy| {
        let mut survey = TakingSurvey::default();
        while survey.games < most_games && survey.decisions < SURVEYED_DECISIONS {
            let games = survey.games..most_games.min(2 * survey.games + 1);
            plan.game.survey_taking(series, games, may_copy, &mut survey).map_err(Stopped::AuxiliaryFault)?;
        }
        Ok(survey)
    };
    let survey = watch(false)?;
    if survey.has_unnamed_cards() && plan.game.can_copy_states(&series.setup) { watch(true) } else { Ok(survey) }
}

/// About how many CPU-seconds it takes. A fault is left to the study.
pub(crate) fn seconds(plan: &Plan, variant: VariantId) -> f64 {
    let Ok(Some(experiment)) = CardExperiment::new(plan, variant) else { return 0.0 };
    let (series, restriction) = (experiment.restricted_series(), experiment.restriction(REFUSAL));
    1.5 * experiment.games as f64
        * seconds_each(|games| plan.game.play_restricted(series.first(), games, restriction, drop).is_ok())
}

impl CardGames {
    pub fn restricted_games(&self) -> u64 {
        self.restricted.all.games
    }

    /// Those that were ever on offer.
    pub fn cards(&self) -> impl Iterator<Item = Name> {
        self.restricted.all.cards.keys().copied()
    }

    /// In the games that measured its value.
    pub fn offers(&self, card: Name) -> u64 {
        self.restricted.all.of(card).offers
    }

    pub fn value(&self, card: Name, confidence: Confidence) -> Option<Estimate> {
        Some(
            self.restricted
                .estimate(confidence, |tally, confidence| tally.of(card).value(confidence))?
                .clamped(-1.0, 1.0),
        )
    }

    /// The same, as if the trainings were one player.
    pub fn pooled_value(&self, card: Name, confidence: Confidence) -> Option<Estimate> {
        self.restricted.all.of(card).value(confidence)
    }

    /// Of the seats that were offered it, in ordinary games.
    pub fn take_rate(&self, card: Name, confidence: Confidence) -> Option<Estimate> {
        Some(
            self.ordinary
                .estimate(confidence, |tally, confidence| tally.of(card).take_rate(confidence))?
                .clamped(0.0, 1.0),
        )
    }

    /// Of all the seats.
    pub fn use_rate(&self, card: Name) -> Option<Estimate> {
        let of_dice = |tally: &CardTally, confidence| {
            lab_stats::rate(tally.of(card).chosen() as f64, (tally.games * self.players as u64) as f64, confidence)
        };
        Some(self.ordinary.estimate(Confidence::SINGLE, of_dice)?.clamped(0.0, 1.0))
    }
}
