//! The rules in force, read from the settings.

use lab_engine::{Invalid, Settings};
use lab_text::language::tr;

use super::cards::Decks;

/// What each seat's three bits of `bonus` give, lowest first.
pub(super) const BONUSES: [&str; 3] = ["marketing", "ingredient", "tile"];

/// The rules in force.
pub struct Tavern {
    pub(super) players: usize,
    pub(super) bonus: u16,
    pub(super) display: usize,
    pub(super) hand_limit: i16,
    pub(super) move_range: u8,
    pub(super) tile_points: i32,
    pub(super) rotate_start: bool,
    pub(super) max_rounds: u32,
    pub(super) decks: Decks,
}

impl Tavern {
    pub fn new(players: usize, rules: &Settings) -> Result<Self, Invalid> {
        let (bonus, display): (u16, usize) = (rules.int("bonus"), rules.int("display"));
        let masks = 1 << (BONUSES.len() * players);
        if bonus >= masks {
            return Err(Invalid::new(tr!(
                "bonus {bonus} gives something to an empty seat",
                "ボーナス {bonus} には、いないプレイヤーの分が含まれています"
            ))
            .help(tr!(
                "with {players} players, `bonus` goes from 0 to {}",
                "{players}人のとき、`bonus` は0から{}までです",
                masks - 1
            ))
            .under("bonus"));
        }
        let decks = Decks::new(rules)?;
        let customers = decks.customers.pile.len();
        if customers < display {
            return Err(Invalid::new(tr!(
                "{customers} customers cannot fill a display of {display}",
                "客が{customers}枚では、{display}枚を公開できません"
            ))
            .help(tr!("add customers, or lower `display`", "客を増やすか、`display` を減らしてください"))
            .under("customers"));
        }
        Ok(Self {
            players,
            bonus,
            display,
            hand_limit: rules.int("hand_limit"),
            move_range: rules.int("move_range"),
            tile_points: rules.int("tile_points"),
            rotate_start: rules.flag("rotate_start"),
            max_rounds: rules.int("max_rounds"),
            decks,
        })
    }
}
