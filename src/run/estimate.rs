//! Estimates each figure from one trial's games.

use lab_engine::{GameInfo, Name, Seat, Unit};
use lab_experiment::{Figure, Goal};
use lab_sim::{AgentId, Group, Ratio, SeenNames, Tally};
use lab_stats::{Confidence, Estimate, Moments, SideWins};

use super::observed::{Observed, in_wins};
use super::tag_figures::TagFigures;

/// A metric that is always 0 is most often an event that has yet to happen.
const GAMES_TO_TRUST_ZERO: f64 = 10_000.0;
const GAMES_TO_TRUST_A_CONSTANT: f64 = 300.0;

impl Observed {
    /// `None` when the table lacks that seat, agent, team or value, or no game finished.
    pub fn estimate(&self, figure: &Figure, info: &GameInfo, goal: &Goal, confidence: Confidence) -> Option<Estimate> {
        let share_of_all = |count: fn(&Tally) -> u64| {
            self.rate(confidence, |own, confidence| {
                lab_stats::rate(count(&own.tally) as f64, own.tally.games as f64, confidence)
            })
        };
        let seat_win_rate = |seat| self.share_of_games(confidence, |own| own.seat_wins(seat));
        let has_one_side = info.rivalry.has_one_side(self.players());
        match figure {
            Figure::SeatGap | Figure::TeamGap | Figure::TurnGap if has_one_side || self.nobody_wins() => None,
            Figure::FairnessGap => {
                let of_sides = self.estimate(&Figure::side_gap(info), info, goal, confidence)?;
                let of_turns = self.turns_must_be_even(goal).then(|| self.turn_gap(confidence)).flatten();
                Some(of_turns.map_or(of_sides, |of_turns| of_turns.max(of_sides)))
            }
            Figure::TurnGap => self.turn_gap(confidence),
            &Figure::TurnWinRate(turn) if has_one_side || turn >= self.players() => None,
            &Figure::TurnWinRate(turn) => self.share_of_games(confidence, |own| own.turn_wins(turn)),
            Figure::TeamGap => self.team_gap(goal, confidence),
            Figure::TeamWinRate(team) => self.win_rate_of_seat(Group::Team(*team), confidence),
            Figure::WinRate => seat_win_rate(Seat::FIRST).filter(|_| has_one_side),
            &Figure::TagWinRate(tag, value) => TagFigures { observed: self, info, tag, value }.win_rate(confidence),
            &Figure::TagShare(tag, value) => TagFigures { observed: self, info, tag, value }.share(confidence),
            &Figure::CardUse(card) => self.use_rate(card, confidence),
            Figure::SeatGap => self.gap(
                self.players(),
                |own, seat| own.seat_wins(Seat::new(seat)),
                goal.seat_targets.as_deref(),
                confidence,
            ),
            Figure::SeatWinRate(seat) if seat.index() >= self.players() => None,
            Figure::SeatWinRate(seat) => seat_win_rate(*seat),
            Figure::AgentWinRate(name) => {
                let agent = AgentId::all(self.agents.len()).find(|agent| self.agents[agent.index()] == *name)?;
                self.win_rate(Group::Agent(agent), info, confidence)
            }
            Figure::Rounds | Figure::Decisions => {
                self.count(confidence, |own, confidence| lab_stats::mean(length_moments(&own.tally), confidence))
            }
            Figure::MedianRounds | Figure::MedianDecisions => self.count(confidence, |own, confidence| {
                lab_stats::median(&own.tally.games_by_length().collect(), confidence)
            }),
            Figure::TieRate => self.share_of_games(confidence, |own| own.tally.ties as f64),
            Figure::CappedRate => share_of_all(|tally| tally.capped),
            Figure::ForfeitRate => share_of_all(|tally| tally.forfeits),
            Figure::Metric(..) => self.metric(figure, info, confidence),
        }
    }

    fn metric(&self, figure: &Figure, info: &GameInfo, confidence: Confidence) -> Option<Estimate> {
        let of_dice = |own: &Self, confidence| {
            let sums = own.sums_of(figure, info)?;
            let moments = metric_moments(sums, own.tally.finished());
            match figure.unit(info) {
                Unit::Rate => lab_stats::rate_of_ratio(moments, confidence),
                Unit::Amount => lab_stats::amount(moments, sums.constant(), !sums.has_negative, confidence),
            }
        };
        match figure.unit(info) {
            Unit::Rate => self.rate(confidence, of_dice),
            Unit::Amount if self.sums_of(figure, info)?.has_negative => self.across_trainings(confidence, of_dice),
            Unit::Amount => self.count(confidence, of_dice),
        }
    }

    /// For a figure that the spread between trainings cannot take below 0.
    fn count(
        &self,
        confidence: Confidence,
        of_dice: impl Fn(&Self, Confidence) -> Option<Estimate>,
    ) -> Option<Estimate> {
        let least = of_dice(self, self.over_looks(confidence))?.low.min(0.0);
        Some(self.across_trainings(confidence, of_dice)?.clamped(least, f64::INFINITY))
    }

    /// `None` unless the figure is a metric that this table has.
    fn sums_of(&self, figure: &Figure, info: &GameInfo) -> Option<&Ratio> {
        self.tally.metrics.get(figure.metric_place(info, self.players())?)
    }

    /// Whether the figure is an amount that has never varied, in too few games to trust that it never will. The size
    /// of what has not happened yet is unknown, so no interval can allow for it.
    pub fn is_untested(&self, figure: &Figure, info: &GameInfo, confidence: Confidence) -> bool {
        let sums = self.sums_of(figure, info).filter(|_| figure.unit(info) == Unit::Amount);
        sums.is_some_and(|sums| {
            let needed = if sums.tt == 0 { GAMES_TO_TRUST_ZERO } else { GAMES_TO_TRUST_A_CONSTANT };
            (sums.tt == 0 || sums.constant().is_some()) && sums.c as f64 * confidence.games_times() < needed
        })
    }

    /// `None` for a card that was not there to be taken. A game with no decks may have any.
    fn use_rate(&self, card: Name, confidence: Confidence) -> Option<Estimate> {
        let cards = self.cards.as_ref()?;
        let was_there = cards.is_empty() || cards.contains(&card) || self.tally.wins_of(Group::Card(card)).games > 0;
        self.share_of_seats(Group::Card(card), confidence).filter(|_| was_there)
    }

    /// `seat_targets` are for seats, so every turn's fair share is the same.
    fn turn_gap(&self, confidence: Confidence) -> Option<Estimate> {
        self.gap(self.players(), Self::turn_wins, None, confidence)
    }

    /// Among `sides` that are all in every game.
    fn gap(
        &self,
        sides: usize,
        wins: impl Fn(&Self, usize) -> f64,
        targets: Option<&[f64]>,
        confidence: Confidence,
    ) -> Option<Estimate> {
        let of = |own: &Self| SideWins {
            wins: (0..sides).map(|side| wins(own, side)).collect(),
            games: own.tally.finished() as f64,
        };
        lab_stats::gap(
            &of(self),
            &self.trainings.iter().map(of).collect::<Vec<_>>(),
            targets,
            self.over_looks(confidence),
        )
    }

    /// `None` unless `team_targets`, if there are any, name just the teams that played.
    fn team_gap(&self, goal: &Goal, confidence: Confidence) -> Option<Estimate> {
        let teams = SeenNames::of(&self.tally).teams();
        let targets: Vec<f64> = match &goal.team_targets {
            Some(targets) if targets.len() != teams.len() => return None,
            Some(targets) => teams.iter().map(|team| targets.get(team).copied()).collect::<Option<_>>()?,
            None => vec![0.0; teams.len()],
        };
        if teams.iter().all(|&team| self.tally.wins_of(Group::Team(team)).games == self.tally.finished()) {
            let wins = |own: &Self, team: usize| in_wins(own.tally.wins_of(Group::Team(teams[team])).wins);
            return self.gap(teams.len(), wins, Some(&targets), confidence);
        }
        let rates = teams.iter().map(|&team| self.win_rate_of_seat(Group::Team(team), confidence.across(teams.len())));
        lab_stats::gap_of_rates(&rates.collect::<Option<Vec<_>>>()?, &targets)
    }
}

fn metric_moments(sums: &Ratio, games: u64) -> Moments {
    let unit = Ratio::SCALE;
    Moments {
        // A game that gave nothing to count is no evidence.
        games: games.min(sums.c),
        t: sums.t as f64 / unit,
        tt: sums.tt as f64 / (unit * unit),
        tc: sums.tc as f64 / unit,
        c: sums.c as f64,
        cc: sums.cc as f64,
    }
}

fn length_moments(tally: &Tally) -> Moments {
    let mut total = 0;
    let mut squares = 0;
    for (rounds, games) in tally.games_by_length() {
        total += u128::from(rounds) * u128::from(games);
        squares += u128::from(rounds).pow(2) * u128::from(games);
    }
    let games = tally.finished();
    Moments { games, t: total as f64, tt: squares as f64, tc: total as f64, c: games as f64, cc: games as f64 }
}
