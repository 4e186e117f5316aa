//! What each real game adds to each figure, beside what the simulation expects of it.

use indexmap::IndexMap;
use lab_engine::{Seat, SeatSet};
use lab_results::FigureName;
use lab_stats::Estimate;

use super::column::SeatFact;
use super::facts::KnownTag;
use super::games::{Playtests, RealGame};
use super::quantity::Quantity;
use super::scores::{Expected, of_winner};
use super::simulation::{Simulated, Simulation};
use super::winner::WinningSide;

/// One seat's, team's or game's part in a figure.
#[derive(Clone, Copy)]
pub(crate) struct PairedValue {
    /// Those of one game are not independent. They come together.
    pub game: usize,
    pub value: f64,
    pub expected: Expected,
}

/// In the order that a reader meets them.
pub(crate) fn paired_values(
    playtests: &Playtests,
    simulation: &Simulation<'_>,
) -> IndexMap<Quantity, Vec<PairedValue>> {
    let mut all: IndexMap<Quantity, Vec<PairedValue>> =
        subjects(playtests, simulation).into_iter().map(|quantity| (quantity, Vec::new())).collect();
    for (index, game) in playtests.games.iter().enumerate() {
        let simulated = &simulation.variants[&game.facts.players()];
        let mut counter = Counter { all: &mut all, playtests, simulated, game, index };
        counter.count_wins();
        counter.count_amounts();
        for (number, tag) in playtests.known.tags.iter().enumerate() {
            counter.count_tag(number, tag);
        }
    }
    all.retain(|_, pairs| !pairs.is_empty());
    all
}

fn subjects(playtests: &Playtests, simulation: &Simulation<'_>) -> Vec<Quantity> {
    let seats = || Seat::all(simulation.variants.keys().copied().max().unwrap_or(1));
    let mut rates = vec![FigureName::WinRate];
    rates.extend(playtests.known.teams.all.iter().map(|team| FigureName::TeamWinRate { team: team.clone() }));
    rates.extend(seats().map(|seat| FigureName::SeatWinRate { seat: seat.number() }));
    rates.push(FigureName::TieRate);
    let mut subjects: Vec<Quantity> = rates.into_iter().map(Quantity::Rate).collect();
    subjects.push(Quantity::Rounds);
    subjects.extend(seats().map(Quantity::SeatScore));
    subjects.extend([Quantity::WinnerScore, Quantity::Margin]);
    for tag in &playtests.known.tags {
        subjects.extend(tag.values.all.iter().map(|value| win_rate_of(tag, value)));
        subjects.extend(tag.values.all.iter().map(|value| share_of(tag, value)));
    }
    subjects
}

fn win_rate_of(tag: &KnownTag, value: &str) -> Quantity {
    Quantity::Rate(FigureName::TagWinRate { tag: tag.name.clone(), value: value.to_owned() })
}

fn share_of(tag: &KnownTag, value: &str) -> Quantity {
    Quantity::Rate(FigureName::TagShare { tag: tag.name.clone(), value: value.to_owned() })
}

/// Adds one game to the figures.
struct Counter<'a> {
    all: &'a mut IndexMap<Quantity, Vec<PairedValue>>,
    playtests: &'a Playtests,
    simulated: &'a Simulated<'a>,
    game: &'a RealGame,
    index: usize,
}

impl Counter<'_> {
    /// What the simulation has no figure for is left out.
    fn add_at(&mut self, quantity: Quantity, seat: Seat, value: f64) {
        if let Some(expected) = self.expects(&quantity, seat) {
            self.all.entry(quantity).or_default().push(PairedValue { game: self.index, value, expected });
        }
    }

    /// Where the seat is not known, it is the mean over those that it could be.
    fn expects(&self, quantity: &Quantity, seat: Seat) -> Option<Expected> {
        let known = self.game.seats_known;
        let could_be = |other: &Seat| if seat.index() < known { *other == seat } else { other.index() >= known };
        let each: Vec<Expected> =
            self.seats().filter(could_be).filter_map(|seat| self.simulated.expects(quantity, seat)).collect();
        let mean =
            |part: fn(&Estimate) -> f64| each.iter().map(|own| part(&own.estimate)).sum::<f64>() / each.len() as f64;
        let estimate = Estimate { value: mean(|own| own.value), low: mean(|own| own.low), high: mean(|own| own.high) };
        Some(Expected { estimate, ..*each.first()? })
    }

    fn add(&mut self, quantity: Quantity, value: f64) {
        if let Some(expected) = self.simulated.expects(&quantity, Seat::FIRST) {
            self.all.entry(quantity).or_default().push(PairedValue { game: self.index, value, expected });
        }
    }

    fn known_seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.game.seats_known)
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.simulated.players)
    }

    fn share_of_win(&self, side: &WinningSide) -> f64 {
        if self.game.winners.contains(side) { 1.0 / self.game.winners.len() as f64 } else { 0.0 }
    }

    /// `None` in a team game whose row leaves any team blank: it may have only the winners'.
    fn sides(&self) -> Option<Vec<WinningSide>> {
        if self.simulated.has_teams() {
            return self.game.facts.teams.iter().map(|team| team.clone().map(WinningSide::Team)).collect();
        }
        Some(
            self.seats()
                .map(|seat| if self.simulated.has_one_side() { WinningSide::Table } else { WinningSide::Seat(seat) })
                .collect(),
        )
    }

    fn count_wins(&mut self) {
        if self.simulated.has_one_side() {
            return self.add(Quantity::Rate(FigureName::WinRate), self.share_of_win(&WinningSide::Table));
        }
        let seated = self.sides();
        for team in self.simulated.teams() {
            let side = WinningSide::Team(team.to_owned());
            if seated.as_ref().map_or_else(|| self.simulated.always_has_team(team), |sides| sides.contains(&side)) {
                self.add(Quantity::Rate(FigureName::TeamWinRate { team: team.to_owned() }), self.share_of_win(&side));
            }
        }
        if !self.simulated.has_teams() {
            for seat in self.known_seats() {
                let name = FigureName::SeatWinRate { seat: seat.number() };
                self.add(Quantity::Rate(name), self.share_of_win(&WinningSide::Seat(seat)));
            }
        }
        self.add(Quantity::Rate(FigureName::TieRate), f64::from(self.game.winners.len() > 1));
    }

    fn count_amounts(&mut self) {
        let facts = &self.game.facts;
        if let Some(rounds) = facts.rounds {
            self.add(Quantity::Rounds, rounds);
        }
        // A row with some scores blank may have only the winner's, which would flatter every seat.
        let has_score = |seat: Seat| facts.scores[seat.index()].is_some();
        if self.has_filled(SeatFact::Score, has_score) && self.has_filled(SeatFact::Standing, has_score) {
            for seat in self.known_seats() {
                if let Some(score) = facts.scores[seat.index()] {
                    self.add(Quantity::SeatScore(seat), score);
                }
            }
        }
        if let Some(scores) = facts.all_scores().filter(|_| self.simulated.has_margins()) {
            let winners: SeatSet =
                self.seats().filter(|&seat| self.game.winners.contains(&WinningSide::Seat(seat))).collect();
            for (quantity, value) in of_winner(&scores, &self.simulated.sides(), winners) {
                self.add(quantity, value);
            }
        }
    }

    /// Whether the row has filled in every column that the sheet has for this fact, at the seats of its table.
    fn has_filled(&self, fact: SeatFact, is_filled: impl Fn(Seat) -> bool) -> bool {
        self.seats().all(|seat| !self.playtests.columns.has(seat, fact) || is_filled(seat))
    }

    fn count_tag(&mut self, number: usize, tag: &KnownTag) {
        let facts = &self.game.facts;
        let is_filled = |seat| facts.tag(number, seat).is_some();
        // Where the rules leave seats without a value, a blank says just that.
        if self.simulated.always_has_tag(&tag.name) && !self.has_filled(SeatFact::Tag(number), is_filled) {
            return;
        }
        let has_column = |seat| self.playtests.columns.has(seat, SeatFact::Tag(number));
        let shows_shares = !tag.per_seat || self.simulated.seats_with_tag(&tag.name).iter().all(has_column);
        let sides = self.sides().filter(|_| tag.per_seat || self.simulated.has_one_side());
        for seat in self.seats() {
            let Some(held) = facts.tag(number, seat) else { continue };
            if let Some(sides) = &sides {
                self.add_at(win_rate_of(tag, held), seat, self.share_of_win(&sides[seat.index()]));
            }
            for value in tag.values.all.iter().filter(|_| shows_shares) {
                self.add(share_of(tag, value), f64::from(value == held));
            }
        }
    }
}
