//! The rules in force, read from the settings.

use lab_engine::{CardId, Invalid, Settings, Value};
use lab_text::language::tr;

use super::cards::{Decks, numbers};
use super::state::Urgency;
use super::stock::{Change, Stock};

/// The rules in force.
pub struct Potions {
    pub(super) decks: Decks,
    pub(super) capacity: i32,
    pub(super) starting_stock: Stock,
    /// Each seat's extra starting spells.
    pub(super) handed: [Vec<CardId>; 2],
    pub(super) tome_size: usize,
    pub(super) order_slots: usize,
    pub(super) urgency: [Urgency; 2],
    pub(super) potions_to_end: u32,
    pub(super) max_turns: u32,
    pub(super) ingredient_points: i32,
}

impl Potions {
    pub fn new(_players: usize, rules: &Settings) -> Result<Self, Invalid> {
        let handed: [Vec<CardId>; 2] = std::array::from_fn(|seat| {
            let listed = rules.value("starting_spells").items().get(seat).map_or(&[][..], Value::items);
            listed.iter().filter_map(Value::as_int).map(|id| CardId(id as u8)).collect()
        });
        let decks = Decks::new(rules, handed[0].len().max(handed[1].len()))?;
        if let Some(unknown) = handed.iter().flatten().find(|spell| spell.index() >= decks.tome_cards) {
            return Err(Invalid::new(tr!("the tome has no spell {}", "魔導書に呪文{}はありません", unknown.0))
                .help(tr!(
                    "its {} spells are numbered from 0",
                    "{}枚の呪文には、0から番号が付いています",
                    decks.tome_cards
                ))
                .under("starting_spells"));
        }
        let capacity = rules.int("capacity");
        let starting_stock =
            Stock::empty(capacity).after(Change::of(numbers(rules.value("inventory")))).ok_or_else(|| {
                Invalid::new(tr!(
                    "the starting `inventory` does not fit a `capacity` of {capacity}",
                    "最初の `inventory` が、`capacity` の{capacity}個に収まりません"
                ))
                .help(tr!("lower the one or raise the other", "`inventory` を減らすか、`capacity` を増やしてください"))
                .under("capacity")
            })?;
        let [points, uses] = ["urgency_bonus", "urgency_uses"].map(|name| numbers::<2>(rules.value(name)));
        Ok(Self {
            decks,
            capacity,
            starting_stock,
            handed,
            tome_size: rules.int("tome_size"),
            order_slots: rules.int("order_slots"),
            urgency: [0, 1].map(|position| Urgency { points: points[position], uses: uses[position] }),
            potions_to_end: rules.int("potions_to_end"),
            max_turns: rules.int("max_turns"),
            ingredient_points: rules.int("ingredient_points"),
        })
    }
}
