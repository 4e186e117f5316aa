//! What is on the table, and whose decision it is.

use lab_engine::{CardId, Seat};

use super::board::{Area, Space};
use super::cards::Cards;
use super::config::Tavern;
use super::display::{Display, Slot};
use super::offers::Offers;
use super::pantry::{Demand, Ingredient, Needs, Pantry};

pub(super) const MAX_PLAYERS: usize = 4;
pub(super) const MAX_MARKETING_HELD: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Cook,
    Harvest,
    Move,
    Research,
    Develop,
}

impl Action {
    pub const ALL: [Self; 5] = [Self::Cook, Self::Harvest, Self::Move, Self::Research, Self::Develop];
    pub const NAMES: [&str; 5] = ["cook", "harvest", "move", "research", "develop"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// A set of actions, one bit each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Actions(pub u8);

impl Actions {
    #[inline(always)]
    pub fn contains(self, action: Action) -> bool {
        self.0 >> action as u8 & 1 == 1
    }

    #[inline(always)]
    pub fn add(&mut self, action: Action) {
        self.0 |= 1 << action as u8;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Pick(Action),
    Serve(Slot),
    /// Serve nobody.
    Pass,
    Walk(Space),
    Lay(Space),
    Gain(Ingredient),
    /// Play the marketing card at this position, 0 being the older.
    Play(u8),
    /// Play no marketing card.
    Keep,
    Pay(Ingredient),
    Discard(Ingredient),
}

/// The question before the acting player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    Pick,
    Serve,
    Walk,
    Lay,
    Gain,
    Play,
    Pay,
    Discard,
    Over,
}

/// How far the acting player's part has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Before the pick, or before a starting bonus.
    Begin,
    Act,
    Play,
    Pay,
    Gain,
    Discard,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Player {
    pub hand: Pantry,
    pub score: i32,
    pub pawn: Space,
    /// The older first.
    pub marketing: [CardId; MAX_MARKETING_HELD],
    pub held: u8,
}

impl Player {
    pub fn marketing(&self) -> &[CardId] {
        &self.marketing[..usize::from(self.held)]
    }
}

#[derive(Clone, Debug)]
pub struct State {
    players: [Player; MAX_PLAYERS],
    pub(super) display: Display,
    pub(super) tiles_at: [CardId; 64],
    pub(super) offers: Offers,
    /// Every panel, the start panel too.
    pub(super) laid: Area,
    pub(super) face_up: Area,
    /// The tiles with a pawn on them, and perhaps the start panel.
    pub(super) pawns: Area,

    pub(super) customers: Cards,
    pub(super) tiles: Cards,
    pub(super) marketing: Cards,
    pub(super) played_marketing: Cards,
    pub(super) specials: Cards,

    /// 0 while bonuses are taken.
    pub(super) round: u32,
    pub(super) start_player: Seat,
    pub(super) taken: Actions,
    pub(super) picks_left: u8,
    pub(super) picker: Seat,
    pub(super) action: Action,
    pub(super) actor: Seat,
    pub(super) decision: Decision,
    pub(super) step: Step,
    /// Ingredients still to be chosen.
    pub(super) choices: u8,
    /// Ingredients still to be paid for `announced`.
    pub(super) debt: u8,
    /// The marketing card being paid for.
    pub(super) announced: CardId,
    /// The tile being laid.
    pub(super) new_tile: Option<CardId>,
    /// Whether the picker's second research or second tile is still to come.
    pub(super) again: bool,
    /// How often each action has been picked.
    pub(super) picks: [u16; 5],
}

impl State {
    /// The table before anything is dealt.
    #[inline]
    pub(super) fn new(rules: &Tavern) -> Self {
        let player = Player { hand: Pantry::EMPTY, score: 0, pawn: Space::START, marketing: [CardId(0); 2], held: 0 };
        Self {
            players: [player; MAX_PLAYERS],
            display: Display::new(rules.display),
            tiles_at: [CardId(0); 64],
            offers: Offers::NONE,
            laid: Area::of(Space::START),
            face_up: Area::EMPTY,
            pawns: Area::EMPTY,
            customers: rules.decks.customers.pile,
            tiles: rules.decks.tiles.pile,
            marketing: rules.decks.marketing.pile,
            played_marketing: Cards::EMPTY,
            specials: rules.decks.specials.pile,
            round: 0,
            start_player: Seat::FIRST,
            taken: Actions::default(),
            picks_left: 0,
            picker: Seat::FIRST,
            action: Action::Cook,
            actor: Seat::FIRST,
            decision: Decision::Pick,
            step: Step::Begin,
            choices: 0,
            debt: 0,
            announced: CardId(0),
            new_tile: None,
            again: false,
            picks: [0; 5],
        }
    }

    pub(super) fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    /// The acting player.
    #[inline(always)]
    pub(super) fn me(&self) -> &Player {
        &self.players[self.actor.index() % MAX_PLAYERS]
    }

    #[inline(always)]
    pub(super) fn me_mut(&mut self) -> &mut Player {
        &mut self.players[self.actor.index() % MAX_PLAYERS]
    }

    #[inline(always)]
    pub(super) fn is_picker(&self) -> bool {
        self.actor == self.picker
    }

    #[inline(always)]
    pub(super) fn needs(&self) -> Needs {
        self.display.demand.needs(self.me().hand)
    }

    #[inline(always)]
    pub(super) fn on_face_up_tile(&self) -> bool {
        self.face_up.contains(self.me().pawn)
    }

    /// The empty spaces adjacent to a panel.
    #[inline(always)]
    pub(super) fn building_sites(&self) -> Area {
        self.laid.grown() - self.laid
    }

    pub(super) fn check(&self, rules: &Tavern) -> Result<(), String> {
        let sorted = |mut cards: Vec<CardId>| {
            cards.sort_unstable();
            cards
        };
        let players = || Seat::all(rules.players).map(|seat| self.player(seat));
        let announced = (self.step == Step::Pay).then_some(self.announced);
        let on_map = (self.laid - Area::of(Space::START)).map(|space| self.tiles_at[space.index()]);
        let tiles = on_map.chain(self.tiles.cards().iter().copied()).chain(self.new_tile);
        let held = players().flat_map(Player::marketing);
        let marketing = held.chain(self.marketing.cards()).chain(self.played_marketing.cards()).copied();
        let mut demand = Demand::NONE;
        self.display.slots().for_each(|slot| demand.add(self.display.order(slot)));
        let away = players().filter(|player| player.pawn != Space::START).count();
        let whole_hand = |player: &Player| {
            player.hand.covers(Pantry::EMPTY)
                && player.hand.size() == Ingredient::all().map(|kind| player.hand.count(kind)).sum::<i16>()
        };
        let checks = [
            (sorted(tiles.collect()) == rules.decks.tiles.pile.cards(), "a tile is lost or doubled"),
            (
                sorted(marketing.chain(announced).collect()) == rules.decks.marketing.pile.cards(),
                "a marketing card is lost or doubled",
            ),
            (
                self.customers.len() + self.display.laid() == rules.decks.customers.pile.len(),
                "a customer is lost or doubled",
            ),
            (demand == self.display.demand, "the demand does not match the display"),
            ((self.pawns - Area::of(Space::START)).count() == away, "two pawns share a tile"),
            (
                players().all(|player| (self.pawns & self.laid | Area::of(Space::START)).contains(player.pawn)),
                "a pawn is off the panels",
            ),
            (players().all(whole_hand), "a hand is overdrawn"),
        ];
        checks.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, problem)| Err(problem.to_owned()))
    }
}
