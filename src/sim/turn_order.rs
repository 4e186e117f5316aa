//! The order of play: who starts, and who follows.
//!
//! Only an order that chance sets is counted. Whoever has earned the lead, by a bid or a trick, or has been skipped,
//! wins more or less often for that reason, which says nothing of fairness.

use std::collections::HashSet;

use arrayvec::ArrayVec;
use lab_engine::{MAX_SEATS, Name, Playable, Seat, Stream};

use super::random_game::RandomGame;

/// Deals that are looked at. A start that varies too seldom to show in them leaves the turns much like the seats.
const DEALS: u64 = 64;
/// Those that are also played some way.
const PLAYED_DEALS: u64 = 16;
/// Those that are played further, which takes longer.
const LONG_DEALS: u64 = 4;
/// The most decisions that each seat may make before the start player is drawn.
const OPENING_DECISIONS_EACH: usize = 5;
/// The most decisions that any one game is followed for.
const MOST_DECISIONS: usize = 300;

/// Every seat, from whoever starts.
pub type PlayingOrder = ArrayVec<Seat, MAX_SEATS>;

#[derive(Clone, Debug, PartialEq)]
pub enum TurnOrder {
    /// The same seat always starts, so the wins of the seats are those of the turns.
    Fixed(PlayingOrder),
    Drawn(StartDraw),
}

/// How chance picks the start player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StartDraw {
    /// The decisions that come first, in a fixed order, such as each seat's pick of a character.
    opening: usize,
    succession: Succession,
    /// Whether whoever starts is always of the same team.
    pub is_by_team: bool,
}

/// Who follows the start player.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Succession {
    Clockwise,
    Anticlockwise,
    /// Chance sets that too.
    Shuffled,
}

impl TurnOrder {
    pub(crate) fn by_seat(players: usize) -> Self {
        Self::Fixed(Seat::all(players).collect())
    }

    /// Finds it from a few random games, which are the same every time.
    pub(crate) fn of<G: Playable>(game: &G, players: usize) -> Self {
        let deals = Deals { game, players };
        match deals.opening() {
            Some(opening) => Self::Drawn(StartDraw {
                opening,
                succession: deals.succession(opening),
                is_by_team: deals.one_team_starts(opening),
            }),
            None => Self::Fixed(deals.fixed_order()),
        }
    }

    pub fn draw(&self) -> Option<StartDraw> {
        match self {
            Self::Fixed(_) => None,
            Self::Drawn(draw) => Some(*draw),
        }
    }
}

impl StartDraw {
    pub(crate) fn stored_text(self) -> String {
        let succession = match self.succession {
            Succession::Clockwise => "clockwise",
            Succession::Anticlockwise => "anticlockwise",
            Succession::Shuffled => "shuffled",
        };
        format!("turns {succession} after {}", self.opening)
    }

    /// The order of the game that has this stream of chance. No choice has a say in it, so random moves show it.
    /// `None` if the game's first decision will show it, which saves dealing twice.
    pub(crate) fn foresee<G: Playable>(self, game: &G, players: usize, chance: Stream) -> Option<PlayingOrder> {
        if self.opening == 0 && self.succession != Succession::Shuffled {
            return None;
        }
        let begun = RandomGame::new(game, chance, Stream::new(0)).after(self.opening);
        let order = match self.succession {
            Succession::Shuffled => first_deciders(begun, players),
            Succession::Clockwise | Succession::Anticlockwise => self.order_from(begun.seat(), players),
        };
        // A fault of random moves is not one of the game that is about to be played.
        game.take_fault();
        Some(order)
    }

    /// `starter` is `None` in a game that is over before anyone decides.
    pub(crate) fn order_from(self, starter: Option<Seat>, players: usize) -> PlayingOrder {
        round_the_table(starter.unwrap_or_default(), self.succession, players)
    }
}

fn round_the_table(starter: Seat, direction: Succession, players: usize) -> PlayingOrder {
    let step = if direction == Succession::Anticlockwise { players - 1 } else { 1 };
    (0..players).map(|turn| Seat::new((starter.index() + turn * step) % players)).collect()
}

/// The seats in the order in which they first decide. Any that never do follow clockwise.
fn first_deciders<G: Playable>(begun: RandomGame<'_, G>, players: usize) -> PlayingOrder {
    let clockwise = round_the_table(begun.seat().unwrap_or_default(), Succession::Clockwise, players);
    let mut order = PlayingOrder::new();
    for seat in begun.deciders().take(MOST_DECISIONS).chain(clockwise) {
        if !order.contains(&seat) {
            order.push(seat);
        }
        if order.len() == players {
            break;
        }
    }
    order
}

/// Numbered random games of one set of rules.
struct Deals<'a, G> {
    game: &'a G,
    players: usize,
}

/// What tells one move from another, in any state.
#[derive(PartialEq, Eq, Hash)]
struct MoveIdentity {
    key: u64,
    words: String,
}

impl<'a, G: Playable> Deals<'a, G> {
    fn start(&self, deal: u64) -> RandomGame<'a, G> {
        RandomGame::new(self.game, Stream::new(deal), Stream::new(DEALS + deal))
    }

    /// The same deal, with other choices.
    fn start_again(&self, deal: u64) -> RandomGame<'a, G> {
        RandomGame::new(self.game, Stream::new(deal), Stream::new(2 * DEALS + deal))
    }

    /// The decisions before chance picks the start player. `None` if it never does.
    fn opening(&self) -> Option<usize> {
        let first = self.start(0).seat();
        if (1..DEALS).filter_map(|deal| self.start(deal).seat()).any(|seat| Some(seat) != first) {
            return Some(0);
        }
        self.fixed_decisions().filter(|&opening| self.chance_alone_ends(opening) && self.never_recurs(opening))
    }

    /// The decisions that fall to the same seats in every game, if they are few enough to be an opening.
    fn fixed_decisions(&self) -> Option<usize> {
        let usual: Vec<Seat> = self.start(0).deciders().take(OPENING_DECISIONS_EACH * self.players + 1).collect();
        let mut fewest = None;
        for deal in 1..PLAYED_DEALS {
            let mut seats = usual[..fewest.unwrap_or(usual.len())].iter().zip(self.start(deal).deciders());
            fewest = seats.position(|(&usual, own)| usual != own).or(fewest);
        }
        fewest
    }

    /// Whether other choices leave the same seat to follow the opening.
    fn chance_alone_ends(&self, opening: usize) -> bool {
        (0..PLAYED_DEALS).all(|deal| {
            let starter = self.start(deal).after(opening).seat();
            self.start_again(deal).after(opening).seat() == starter
        })
    }

    /// Whether the opening has moves of its own. If not, it is play, in which a roll may well pass the turn.
    fn never_recurs(&self, opening: usize) -> bool {
        let mut offered = HashSet::new();
        let mut played_later = HashSet::new();
        for deal in 0..LONG_DEALS {
            let mut played = self.start(deal);
            for _ in 0..opening {
                offered.extend(played.legal_moves().into_iter().map(|legal| self.identity(&played, legal)));
                played.step();
            }
            for _ in 0..MOST_DECISIONS {
                let Some(chosen) = played.pick() else { break };
                played_later.insert(self.identity(&played, chosen));
                if !offered.is_disjoint(&played_later) {
                    return false;
                }
                played.apply(chosen);
            }
        }
        true
    }

    fn identity(&self, played: &RandomGame<'_, G>, chosen: G::Move) -> MoveIdentity {
        MoveIdentity {
            key: self.game.move_key(&played.state, chosen),
            words: self.game.describe(&played.state, chosen),
        }
    }

    /// Play can skip a seat, or ask one out of turn. So the order is shuffled only if the draw foretells it better
    /// than a direction round the table does.
    fn succession(&self, opening: usize) -> Succession {
        let mut clockwise = 0;
        let mut anticlockwise = 0;
        let mut set_by_the_draw = 0;
        for deal in 0..PLAYED_DEALS {
            let order = first_deciders(self.start(deal).after(opening), self.players);
            let goes = |direction| u32::from(order == round_the_table(order[0], direction, self.players));
            clockwise += goes(Succession::Clockwise);
            anticlockwise += goes(Succession::Anticlockwise);
            let mut other_play = self.start(deal).after(opening);
            other_play.choices = Stream::new(2 * DEALS + deal);
            other_play.chance = Stream::new(3 * DEALS + deal);
            set_by_the_draw += u32::from(order == first_deciders(other_play, self.players));
        }
        if set_by_the_draw > clockwise.max(anticlockwise) {
            Succession::Shuffled
        } else if anticlockwise > clockwise {
            Succession::Anticlockwise
        } else {
            Succession::Clockwise
        }
    }

    fn one_team_starts(&self, opening: usize) -> bool {
        let starting_team = |deal| -> Option<Name> {
            let begun = self.start(deal).after(opening);
            self.game.team(&begun.state, begun.seat()?)
        };
        starting_team(0).is_some_and(|team| (1..PLAYED_DEALS).all(|deal| starting_team(deal) == Some(team)))
    }

    /// Clockwise, unless the seats always take their first turns in one other order.
    fn fixed_order(&self) -> PlayingOrder {
        let order = first_deciders(self.start(0), self.players);
        let clockwise = round_the_table(order[0], Succession::Clockwise, self.players);
        let is_kept = |deal| first_deciders(self.start(deal), self.players) == order;
        if order != clockwise && (1..PLAYED_DEALS).all(is_kept) { order } else { clockwise }
    }
}
