//! The four decks: their fields, their default cards, and the form in which the rules read them.

use std::ops::Index;

use lab_engine::{CardId, Invalid, Kind, Param, Pile, Settings, Value};
use lab_text::language::{local, tr};

use super::offers::Offer;
use super::pantry::{Ingredient, Pantry};

const MAX_CARDS: usize = 128;
/// Keeps every need within a 16-bit lane.
const MAX_INGREDIENTS: usize = 12;

pub(super) type Cards = Pile<MAX_CARDS>;

#[derive(Default)]
pub(super) struct Customer {
    pub order: Pantry,
    pub points: i32,
}

#[derive(Default)]
pub(super) struct Tile {
    pub produce: Pantry,
    pub offer: Offer,
    pub special: bool,
}

#[derive(Default)]
pub(super) struct Marketing {
    pub cost: u8,
    pub points: i32,
    pub choices: u8,
    pub special: bool,
}

#[derive(Default)]
pub(super) struct Special {
    pub gives: Pantry,
    pub choices: u8,
}

pub(super) struct Deck<C> {
    /// Padded with blanks, so that finding a card needs no bounds check.
    cards: [C; 1 << u8::BITS],
    names: Vec<String>,
    /// Every copy, as at the start of a game.
    pub pile: Cards,
}

impl<C: Default> Deck<C> {
    fn new(rules: &Settings, deck: &str, read: impl Fn(&Settings) -> C) -> Result<Self, Invalid> {
        let total: usize = rules.cards(deck).map(|(_, card)| card.int::<usize>("copies")).sum();
        if total > MAX_CARDS {
            return Err(Invalid::new(tr!(
                "`{deck}` has {total} cards, and the limit is {MAX_CARDS}",
                "`{deck}` が{total}枚あります。上限は{MAX_CARDS}枚です"
            ))
            .help(tr!(
                "lower `copies`, or list the deck in `replace_decks` to start from an empty one",
                "`copies` を減らすか、この山札を `replace_decks` に入れて空の状態から作ってください"
            ))
            .under(deck));
        }
        let mut built = Self { cards: std::array::from_fn(|_| C::default()), names: Vec::new(), pile: Cards::EMPTY };
        for (id, (name, card)) in (0..).zip(rules.cards(deck)) {
            built.pile.add_copies(CardId(id), card.int("copies"));
            built.cards[usize::from(id)] = read(&card);
            built.names.push(name.to_owned());
        }
        Ok(built)
    }

    pub fn name(&self, card: CardId) -> &str {
        &self.names[card.index()]
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// Its name for a reader.
    pub fn words(&self, card: CardId) -> String {
        local(self.name(card))
    }
}

impl<C> Index<CardId> for Deck<C> {
    type Output = C;

    #[inline(always)]
    fn index(&self, card: CardId) -> &C {
        &self.cards[card.index()]
    }
}

pub(super) struct Decks {
    pub customers: Deck<Customer>,
    pub tiles: Deck<Tile>,
    pub marketing: Deck<Marketing>,
    pub specials: Deck<Special>,
}

impl Decks {
    pub fn new(rules: &Settings) -> Result<Self, Invalid> {
        let pantry = |card: &Settings, field| card.texts(field).filter_map(Ingredient::named).collect::<Pantry>();
        Ok(Self {
            customers: Deck::new(rules, "customers", |card| Customer {
                order: pantry(card, "order"),
                points: card.int("points"),
            })?,
            tiles: Deck::new(rules, "tiles", |card| {
                let (produce, special) = (pantry(card, "yield"), card.flag("special"));
                Tile { produce, offer: Offer::new(produce, special), special }
            })?,
            marketing: Deck::new(rules, "marketing", |card| Marketing {
                cost: card.int("cost"),
                points: card.int("points"),
                choices: card.int("choices"),
                special: card.flag("special"),
            })?,
            specials: Deck::new(rules, "specials", |card| Special {
                gives: pantry(card, "gives"),
                choices: card.int("choices"),
            })?,
        })
    }
}

pub(super) fn params() -> [Param; 4] {
    let ingredients = |name, fewest, help| {
        Param::required(name, Kind::choice(&Ingredient::NAMES).list(fewest..=MAX_INGREDIENTS), help)
    };
    let choices = || Param::int("choices", 0, 0..=MAX_INGREDIENTS as i64, "ingredients of choice gained");
    let special = || Param::flag("special", false, "whether it also draws a special ingredient");
    let customer = vec![
        ingredients("order", 1, "the ingredients to pay"),
        Param::required("points", Kind::Int(0..=1000), "points for serving"),
    ];
    let tile = vec![ingredients("yield", 0, "the ingredients harvested"), special()];
    let marketing = vec![
        Param::required("cost", Kind::Int(0..=MAX_INGREDIENTS as i64), "ingredients to pay"),
        Param::int("points", 0, 0..=1000, "points scored"),
        choices(),
        special(),
    ];
    let special_card = vec![ingredients("gives", 0, "the ingredients gained"), choices()];
    [
        Param::deck("customers", customer, default_customers(), "customers to serve"),
        Param::deck("tiles", tile, default_tiles(), "tiles to lay and harvest"),
        Param::deck("marketing", marketing, default_marketing(), "marketing cards"),
        Param::deck("specials", special_card, default_specials(), "special ingredients"),
    ]
}

/// A card named after its ingredients, which are given by position and wrap round.
fn card_of(field: &str, kinds: &[usize], extra: Option<(&str, Value)>) -> (String, Value) {
    let names: Vec<&str> = kinds.iter().map(|kind| Ingredient::NAMES[kind % 5]).collect();
    (names.join("_"), Value::table([(field, Value::list(names))].into_iter().chain(extra)))
}

fn pairs() -> impl Iterator<Item = [usize; 2]> {
    (0..5).flat_map(|a| (a + 1..5).map(move |b| [a, b]))
}

fn default_customers() -> Vec<(String, Value)> {
    let customer = |kinds: &[usize], points: i64| card_of("order", kinds, Some(("points", points.into())));
    let triples = pairs().flat_map(|[a, b]| (b + 1..5).map(move |c| [a, b, c]));
    (pairs().map(|pair| customer(&pair, 3)))
        .chain(triples.map(|triple| customer(&triple, 5)))
        .chain((0..5).map(|k| customer(&[k, k, k + 1], 6)))
        .chain((0..5).map(|k| customer(&[k, k, k + 2, k + 2], 8)))
        .collect()
}

fn default_tiles() -> Vec<(String, Value)> {
    let plain = |kinds: &[usize]| card_of("yield", kinds, None);
    let special = |kind| {
        let (name, card) = card_of("yield", &[kind], Some(("special", true.into())));
        (format!("{name}_special"), card)
    };
    (pairs().map(|pair| plain(&pair)))
        .chain((0..5).map(|k| plain(&[k, k])))
        .chain((0..5).map(special))
        .chain((0..5).map(|k| plain(&[k, k + 1, k + 2])))
        .collect()
}

fn default_marketing() -> [(String, Value); 4] {
    let card = |name: &str, cost: i64, effect: (&str, Value), copies: i64| {
        (name.to_owned(), Value::table([("cost", cost.into()), effect, ("copies", copies.into())]))
    };
    [
        card("flyer", 1, ("points", 2.into()), 6),
        card("market", 1, ("choices", 2.into()), 6),
        card("import", 1, ("special", true.into()), 4),
        card("festival", 2, ("points", 4.into()), 4),
    ]
}

fn default_specials() -> Vec<(String, Value)> {
    let choice = Value::table([("gives", Value::list::<&str>([])), ("choices", 2.into()), ("copies", 2.into())]);
    ((0..5).map(|k| card_of("gives", &[k], None)))
        .chain((0..5).map(|k| card_of("gives", &[k, k], None)))
        .chain([("choice".to_owned(), choice)])
        .collect()
}
