//! Restricted play as a randomised experiment. When a seat first chooses a card, a lot decides whether it may have it. If
//! not, it chooses again, and does without that card for the rest of the game.

use std::collections::BTreeMap;

use lab_agents::Needs;
use lab_engine::{Fault, GameInfo, Name, Outcome, Playable, Seat};

use super::driver::legal_moves;
use super::simulator::Simulator;
use super::taking::{Offer, Taking};
use super::{GameResult, Series};

#[derive(Clone, Copy)]
pub struct Restriction<'a> {
    pub taking: &'a Taking,
    /// The chance that a seat is refused a card. With 0, the game is an ordinary one.
    pub refusal: f64,
    /// Nobody wins a game that has this many decisions.
    pub most_decisions: u32,
}

/// What became of a card that was on offer to a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardFate {
    PassedOver,
    Allowed,
    Refused,
}

/// One card and one seat, in one game.
#[derive(Clone, Copy)]
pub struct CardOutcome {
    pub card: Name,
    pub fate: CardFate,
    /// The seat's share of the win, in units of [`WHOLE_WIN`](super::WHOLE_WIN).
    pub wins: u64,
}

/// Of one seat.
type CardFates = BTreeMap<Name, CardFate>;

/// For each legal move, whether it takes a card that the seat was refused. None does if all would.
fn barred_places(offers: &[Offer], fates: &CardFates, moves: usize) -> Vec<bool> {
    let mut barred = vec![false; moves];
    for offer in offers.iter().filter(|offer| fates.get(&offer.card) == Some(&CardFate::Refused)) {
        barred[offer.place] = true;
    }
    if barred.contains(&false) { barred } else { vec![false; moves] }
}

/// The offers of cards that the seat is free to take or to leave.
fn free_offers(offers: &[Offer], barred: &[bool]) -> Vec<Offer> {
    let mut open: Vec<Offer> = offers.iter().copied().filter(|offer| !barred[offer.place]).collect();
    let moves = barred.iter().filter(|&&is_barred| !is_barred).count();
    // A card that every move takes is one that the first takes.
    let of_first = open.iter().filter(|offer| offer.place == open[0].place).map(|offer| offer.card);
    let places_of = |card: Name| {
        open.chunk_by(|a, b| a.place == b.place).filter(|own| own.iter().any(|offer| offer.card == card)).count()
    };
    let forced: Vec<Name> = of_first.filter(|&card| places_of(card) == moves).collect();
    open.retain(|offer| !forced.contains(&offer.card));
    open
}

impl<G: Playable> Simulator<G> {
    /// An outcome for each card that was on offer to each seat. Its setup must bar moves, unless nothing is refused.
    pub fn play_restricted(
        &mut self,
        info: &GameInfo,
        series: &Series,
        index: u64,
        restriction: Restriction<'_>,
    ) -> Result<Vec<CardOutcome>, Fault> {
        let (key, players) = (series.key.child(index), series.setup.players);
        let (mut chance, mut lots) = (key.chance(), key.refusals());
        let (mut seats, seated) = (self.roster.seats(series, index), series.seats(index));
        let Self { game, agents, barred: barred_moves, .. } = self;
        let mut fates = vec![CardFates::new(); players];
        let mut state = game.start(&mut chance);
        for _ in 0..restriction.most_decisions {
            let Some(seat) = game.turn(&state) else { break };
            let (moves, fates) = (legal_moves(game, &state), &mut fates[seat.index()]);
            let offers =
                if moves.len() > 1 { restriction.taking.offers(game, info, &state, seat, &moves) } else { Vec::new() };
            let mut may_be_asked = true;
            let chosen = loop {
                let barred = barred_places(&offers, fates, moves.len());
                let those = |are_barred: bool| {
                    moves.iter().zip(&barred).filter(move |(_, own)| **own == are_barred).map(|(&listed, _)| listed)
                };
                barred_moves.set(those(true).map(|listed| game.move_key(&state, listed)));
                let chosen = if may_be_asked {
                    seats.ask(agents, game, &state, seat)?
                } else {
                    lots.pick(&those(false).collect::<Vec<_>>())
                };
                let mut is_refused = false;
                for Offer { place, card } in free_offers(&offers, &barred) {
                    let fate = fates.entry(card).or_insert(CardFate::PassedOver);
                    if *fate == CardFate::PassedOver && moves[place] == chosen {
                        *fate = if lots.happens(restriction.refusal) { CardFate::Refused } else { CardFate::Allowed };
                        is_refused |= *fate == CardFate::Refused;
                    }
                }
                if !is_refused {
                    break chosen;
                }
                // An outside bot hears of each turn once.
                may_be_asked = series.setup.agents[seated[seat.index()]]
                    .with_fallbacks()
                    .iter()
                    .all(|agent| agent.needs() != Needs::Program);
            };
            game.apply(&mut state, chosen, &mut chance);
        }
        self.end_game(&state);
        let victory = match self.game.turn(&state).is_none().then(|| self.game.outcome(&state)) {
            Some(Outcome::Won(winners)) => Some(GameResult::of(&self.game, &state, info, players, winners)?.victory),
            Some(Outcome::Capped) | None => None,
        };
        let of_seat = |(seat, fates): (Seat, CardFates)| {
            let wins = victory.map_or(0, |victory| victory.wins_of(seat));
            fates.into_iter().map(move |(card, fate)| CardOutcome { card, fate, wins })
        };
        self.game.take_fault().map_or(Ok(Seat::all(players).zip(fates).flat_map(of_seat).collect()), Err)
    }
}
