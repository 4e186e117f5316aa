//! Which moves take which cards. No game declares that, so a few games are watched.

use std::collections::{BTreeMap, BTreeSet};

use lab_engine::{Fault, GameInfo, Host, MoveText, Name, Playable, Seat, Stream};

use super::Series;
use super::driver::{MAX_MOVES, legal_moves};
use super::simulator::Simulator;

/// Moves of one action choose their cards if other luck gives the same ones this often. Otherwise they draw blind.
const SURE: f64 = 0.9;

/// How to tell what a move takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Taking {
    /// It names one of these cards, in one of these roles.
    Named { roles: BTreeSet<Name>, cards: BTreeSet<Name> },
    /// It is of one of these actions, and gives the card when it is tried on a copy, as `{ slot = 2 }` does.
    Tried { actions: BTreeSet<usize> },
    /// Each action stands for a card.
    Actions,
}

/// A legal move, by its place among them, and a card that it takes.
#[derive(Clone, Copy)]
pub(crate) struct Offer {
    pub place: usize,
    pub card: Name,
}

impl Taking {
    pub(crate) fn offers<G: Playable>(
        &self,
        game: &G,
        info: &GameInfo,
        state: &G::State,
        seat: Seat,
        moves: &[G::Move],
    ) -> Vec<Offer> {
        let places = moves.iter().copied().enumerate();
        match self {
            Self::Named { roles, cards } => {
                let texts = texts_in_moves(game, state, moves).into_iter();
                let taken = texts.filter(|named| roles.contains(&named.role) && cards.contains(&named.text));
                taken.map(|named| Offer { place: named.place, card: named.text }).collect()
            }
            Self::Tried { actions } => places
                .filter(|&(_, listed)| actions.contains(&game.action(state, listed).0))
                .flat_map(|(place, listed)| {
                    tried(game, state, seat, listed, 0).into_iter().map(move |card| Offer { place, card })
                })
                .collect(),
            Self::Actions => {
                let action = |listed| Some(info.actions.get(game.action(state, listed).0)?.name.as_str().into());
                places.filter_map(|(place, listed)| Some(Offer { place, card: action(listed)? })).collect()
            }
        }
    }
}

fn texts_in_moves<G: Playable>(game: &G, state: &G::State, moves: &[G::Move]) -> Vec<MoveText> {
    if let Some(script) = game.as_script() {
        return script.texts_in_moves(state);
    }
    let named = |(place, &listed): (usize, &G::Move)| {
        let text = game.chosen_card(state, listed)?.into();
        Some(MoveText { place, role: game.action(state, listed).0.to_string().as_str().into(), text })
    };
    moves.iter().enumerate().filter_map(named).collect()
}

/// Chance that also hears which cards the rules give to whom.
struct CreditedCards {
    chance: Stream,
    credited: Vec<(Seat, Name)>,
}

impl CreditedCards {
    fn new(chance: Stream) -> Self {
        Self { chance, credited: Vec::new() }
    }

    fn of(&self, seat: Seat) -> Vec<Name> {
        self.credited.iter().filter(|(taker, _)| *taker == seat).map(|&(_, card)| card).collect()
    }
}

impl Host for CreditedCards {
    fn roll(&mut self, die: &str, sides: usize) -> usize {
        self.chance.roll(die, sides)
    }

    fn counts_cards(&self) -> bool {
        true
    }

    fn count_card(&mut self, seat: Seat, card: &str) {
        self.credited.push((seat, card.into()));
    }
}

/// The cards that a move gives its seat, on a copy and with luck of its own.
fn tried<G: Playable>(game: &G, state: &G::State, seat: Seat, listed: G::Move, seed: u64) -> Vec<Name> {
    let mut host = CreditedCards::new(Stream::new(seed));
    game.apply(&mut state.clone(), listed, &mut host);
    host.of(seat)
}

/// Chosen moves of one sort, and those of them that did as expected.
#[derive(Clone, Copy, Default)]
struct Hits {
    moves: u64,
    hits: u64,
}

impl Hits {
    fn add(&mut self, moves: u64, hits: u64) {
        self.moves += moves;
        self.hits += hits;
    }

    fn are_at_least(self, share: f64) -> bool {
        self.hits > 0 && self.hits as f64 >= share * self.moves as f64
    }
}

/// What some ordinary games show of how cards are taken.
#[derive(Default)]
pub struct TakingSurvey {
    /// Every card that the rules gave to anyone.
    pub credited: BTreeSet<Name>,
    /// By role and text, of every legal move. A hit is a chosen one that gave the mover the card that it named.
    named: BTreeMap<Name, BTreeMap<Name, Hits>>,
    /// By action, of the moves that gave the mover any card. A hit is one that gave the same on a copy.
    tried: BTreeMap<usize, Hits>,
    pub games: u64,
    pub decisions: u64,
    /// The legal moves of all those decisions.
    pub moves: u64,
    /// The decisions of the longest game that ended.
    pub longest: u32,
}

impl TakingSurvey {
    /// `None` if no move chooses a card. `in_decks` are the cards of the rules' decks.
    pub fn taking(&self, in_decks: &[Name]) -> Option<Taking> {
        let cards: BTreeSet<Name> = self.credited.iter().chain(in_decks).copied().collect();
        let of_cards = |texts: &BTreeMap<Name, Hits>| {
            let own = texts.iter().filter(|(text, _)| cards.contains(text)).map(|(_, &hits)| hits);
            own.reduce(|sum, more| Hits { moves: sum.moves + more.moves, hits: sum.hits + more.hits })
        };
        let naming: BTreeMap<Name, Hits> =
            self.named.iter().filter_map(|(&role, texts)| Some((role, of_cards(texts)?))).collect();
        let giving: BTreeSet<Name> =
            naming.iter().filter(|(_, hits)| hits.are_at_least(0.5)).map(|(&role, _)| role).collect();
        let actions: BTreeSet<usize> =
            self.tried.iter().filter(|(_, hits)| hits.are_at_least(SURE)).map(|(&action, _)| action).collect();
        if !giving.is_empty() {
            Some(Taking::Named { roles: giving, cards })
        } else if !actions.is_empty() {
            Some(Taking::Tried { actions })
        } else {
            // The rules give the card later, as in a draft, or never say so. Any move that names one then takes it.
            (!naming.is_empty()).then(|| Taking::Named { roles: naming.into_keys().collect(), cards })
        }
    }

    /// Whether the rules give cards, but never by a move that names the card.
    pub fn has_unnamed_cards(&self) -> bool {
        !self.credited.is_empty() && self.named.values().flat_map(BTreeMap::values).all(|named| named.hits == 0)
    }
}

impl<G: Playable> Simulator<G> {
    /// Adds one game to the survey. Moves are tried on copies only if `may_copy`.
    pub fn survey_taking(
        &mut self,
        series: &Series,
        index: u64,
        may_copy: bool,
        survey: &mut TakingSurvey,
    ) -> Result<(), Fault> {
        let mut host = CreditedCards::new(series.key.child(index).chance());
        let mut seats = self.roster.seats(series, index);
        let Self { game, agents, .. } = self;
        let mut state = game.start(&mut host);
        let mut decisions = 0;
        while let Some(seat) = game.turn(&state).filter(|_| decisions < MAX_MOVES) {
            survey.credited.extend(host.credited.drain(..).map(|(_, card)| card));
            let moves = legal_moves(game, &state);
            let texts = texts_in_moves(game, &state, &moves);
            let chosen = seats.ask(agents, game, &state, seat)?;
            let action = game.action(&state, chosen).0;
            let on_a_copy = (may_copy && moves.len() > 1)
                .then(|| tried(game, &state, seat, chosen, survey.decisions + u64::from(decisions)));
            game.apply(&mut state, chosen, &mut host);
            let given = host.of(seat);
            for MoveText { place, role, text } in texts {
                let is_chosen = moves[place] == chosen;
                let hits = survey.named.entry(role).or_default().entry(text).or_default();
                hits.add(is_chosen.into(), (is_chosen && given.contains(&text)).into());
            }
            if let Some(on_a_copy) = on_a_copy.filter(|_| !given.is_empty()) {
                survey.tried.entry(action).or_default().add(1, (on_a_copy == given).into());
            }
            decisions += 1;
            survey.moves += moves.len() as u64;
        }
        survey.credited.extend(host.credited.iter().map(|&(_, card)| card));
        survey.games += 1;
        survey.decisions += u64::from(decisions);
        survey.longest = survey.longest.max(if game.turn(&state).is_none() { decisions } else { 0 });
        self.end_game(&state);
        self.game.take_fault().map_or(Ok(()), Err)
    }
}
