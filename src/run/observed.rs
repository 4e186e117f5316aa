//! One trial's games, and the rates of any group in them.

use std::sync::Arc;

use lab_engine::{GameInfo, Name, Rivalry, Seat};
use lab_experiment::{Goal, Looks, Plan, Replicate, Trial};
use lab_sim::{Group, Setup, Survey, Tally, TurnOrder, WHOLE_WIN, Wins};
use lab_stats::{Confidence, Estimate, MOST_UNFINISHED, Moments};

/// A tally, with the names needed to read it.
#[derive(Clone, Debug)]
pub struct Observed {
    pub agents: Arc<[String]>,
    pub tally: Tally,
    /// The same games by who played them, where several trainings shared them.
    pub trainings: Vec<Observed>,
    pub survey: Survey,
    /// The cards in its decks. `None` if its games did not count who took them.
    pub cards: Option<Arc<[Name]>>,
    /// Whether the seating gave some seats other agents or opponents than the rest.
    pub(crate) mixes_seat_and_skill: bool,
    /// Whether a trained player at the table loses to a simple bot.
    pub has_weak_players: bool,
    /// How far a challenger is shown to be able to move a gap, or a win rate.
    pub(crate) reach_of_challenger: f64,
    /// How far each line-up's series has been asked for.
    pub(crate) reached: u64,
    /// How many sizes its games might have stopped at, going by what they showed.
    pub(crate) looks: usize,
}

pub(crate) fn in_wins(units: u64) -> f64 {
    units as f64 / WHOLE_WIN as f64
}

impl Observed {
    /// Of no games yet. `setup` is that of the first replicate.
    pub(crate) fn new(plan: &Plan, trial: Trial, setup: &Setup) -> Self {
        let is_weak = |setup: &Setup| setup.seated_players().any(|player| player.record.defeat().is_some());
        let empty = Self {
            agents: plan.agents_of(trial, setup),
            tally: Tally::default(),
            trainings: Vec::new(),
            survey: plan.game.survey(setup),
            cards: setup.counts_cards.then(|| setup.cards(plan.game.info()).into()),
            mixes_seat_and_skill: setup.mixes_seat_and_skill(),
            has_weak_players: is_weak(setup),
            reach_of_challenger: 0.0,
            reached: 0,
            looks: 1,
        };
        let of_replicate = |replicate| Self {
            has_weak_players: plan.setup(trial.in_replicate(replicate)).is_ok_and(|own| is_weak(&own)),
            ..empty.clone()
        };
        let trainings: Vec<Self> =
            Replicate::all(setup.trainings()).filter(|_| setup.trainings() > 1).map(of_replicate).collect();
        Self {
            has_weak_players: empty.has_weak_players || trainings.iter().any(|own| own.has_weak_players),
            looks: plan.case_of(trial.variant).looks(trial.stage).map_or(1, Looks::count),
            trainings,
            ..empty
        }
    }

    /// A figure whose interval covers the dice, the looks, and the spread between the trainings. `of_dice` estimates it from
    /// one tally.
    pub fn across_trainings(
        &self,
        confidence: Confidence,
        of_dice: impl Fn(&Self, Confidence) -> Option<Estimate>,
    ) -> Option<Estimate> {
        let each: Vec<Estimate> = self.trainings.iter().filter_map(|own| of_dice(own, Confidence::SINGLE)).collect();
        Some(of_dice(self, self.over_looks(confidence))?.across_trainings(&each, confidence))
    }

    /// The same for a figure from 0 to 1.
    pub fn rate(
        &self,
        confidence: Confidence,
        of_dice: impl Fn(&Self, Confidence) -> Option<Estimate>,
    ) -> Option<Estimate> {
        Some(self.across_trainings(confidence, of_dice)?.clamped(0.0, 1.0))
    }

    /// The share of the finished games that `count` gives.
    pub fn share_of_games(&self, confidence: Confidence, count: impl Fn(&Self) -> f64) -> Option<Estimate> {
        self.rate(confidence, |own, confidence| lab_stats::rate(count(own), own.tally.finished() as f64, confidence))
    }

    /// Wins over seats played, for a group that holds one seat in a game.
    pub fn win_rate_of_seat(&self, group: Group, confidence: Confidence) -> Option<Estimate> {
        self.rate(confidence, |own, confidence| {
            let sums = own.tally.wins_of(group);
            lab_stats::rate(in_wins(sums.wins), sums.seats as f64, confidence)
        })
    }

    pub fn players(&self) -> usize {
        self.tally.players
    }

    /// The confidence that its intervals need, to hold wherever its games have stopped.
    pub(crate) fn over_looks(&self, confidence: Confidence) -> Confidence {
        confidence.over_looks(self.looks)
    }

    /// The share of its games that were capped or forfeited.
    pub(crate) fn unfinished(&self) -> f64 {
        (self.tally.games - self.tally.finished()) as f64 / self.tally.games.max(1) as f64
    }

    pub fn too_often_unfinished(&self) -> bool {
        self.unfinished() > MOST_UNFINISHED
    }

    /// Whether games were finished, and every seat lost them all.
    pub(crate) fn nobody_wins(&self) -> bool {
        self.tally.finished() > 0 && Seat::all(self.players()).all(|seat| self.seat_wins(seat) == 0.0)
    }

    /// A group's share of all the seats played.
    pub(crate) fn share_of_seats(&self, group: Group, confidence: Confidence) -> Option<Estimate> {
        self.rate(confidence, |own, confidence| {
            let Wins { seats, seats_squared, .. } = own.tally.wins_of(group);
            let games = own.tally.finished();
            let players = self.players() as f64;
            let moments = Moments {
                games,
                t: seats as f64,
                tt: seats_squared as f64,
                tc: seats as f64 * players,
                c: games as f64 * players,
                cc: games as f64 * players * players,
            };
            lab_stats::rate_of_ratio(moments, confidence)
        })
    }

    /// Wins over seats played, for a group that may hold several seats in a game.
    pub(crate) fn win_rate(&self, group: Group, info: &GameInfo, confidence: Confidence) -> Option<Estimate> {
        self.rate(confidence, |own, confidence| {
            let sums = own.tally.wins_of(group);
            // The square of a game's wins is not kept. It is at most those wins times the most that they can be.
            let squares = if self.has_one_win_a_game(info) { sums.wins } else { sums.wins_by_seats };
            lab_stats::rate_of_ratio(win_moments(sums, squares), confidence)
        })
    }

    /// Whether the seats' shares of a game add up to 1 at most.
    fn has_one_win_a_game(&self, info: &GameInfo) -> bool {
        info.rivalry == Rivalry::Seats && self.tally.forfeits == 0
    }

    pub fn start_varies(&self) -> bool {
        self.survey.turn_order.draw().is_some()
    }

    /// Whether the turns must be even too, for the game to be fair. If one team always starts, `team_targets` have
    /// already said how often whoever starts should win.
    pub fn turns_must_be_even(&self, goal: &Goal) -> bool {
        self.survey.turn_order.draw().is_some_and(|draw| !(draw.is_by_team && goal.team_targets.is_some()))
    }

    /// Those of whoever has this place in the order of play, from 0.
    pub(crate) fn turn_wins(&self, turn: usize) -> f64 {
        match &self.survey.turn_order {
            TurnOrder::Fixed(seats) => self.seat_wins(seats[turn]),
            TurnOrder::Drawn(_) => in_wins(self.tally.wins_of(Group::Turn(turn)).wins),
        }
    }

    pub(crate) fn seat_wins(&self, seat: Seat) -> f64 {
        in_wins(self.tally.wins_of(Group::Seat(seat)).wins)
    }
}

fn win_moments(sums: Wins, squares: u64) -> Moments {
    Moments {
        games: sums.games,
        t: in_wins(sums.wins),
        tt: in_wins(squares),
        tc: in_wins(sums.wins_by_seats),
        c: sums.seats as f64,
        cc: sums.seats_squared as f64,
    }
}
