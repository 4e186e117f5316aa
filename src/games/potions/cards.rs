//! The spells and the orders, and the numbers that the contest's protocol gives them.

use lab_engine::{CardId, Invalid, Kind, Param, Pile, Settings, Value};
use lab_text::language::tr;

use super::stock::{Change, MAX_CHANGE, TIERS};

/// The most spells of all kinds, and the most orders.
pub(super) const MAX_CARDS: usize = 128;
pub(super) const MAX_BASIC: usize = 16;
pub(super) type Cards = Pile<MAX_CARDS>;

const BASIC: [[i64; TIERS]; 4] = [[2, 0, 0, 0], [-1, 1, 0, 0], [0, -1, 1, 0], [0, 0, -1, 1]];
#[rustfmt::skip]
const TOME: [[i64; TIERS]; 42] = [
    [-3, 0, 0, 1], [3, -1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 0], [3, 0, 0, 0], [2, 3, -2, 0],
    [2, 1, -2, 1], [3, 0, 1, -1], [3, -2, 1, 0], [2, -3, 2, 0], [2, 2, 0, -1], [-4, 0, 2, 0],
    [2, 1, 0, 0], [4, 0, 0, 0], [0, 0, 0, 1], [0, 2, 0, 0], [1, 0, 1, 0], [-2, 0, 1, 0],
    [-1, -1, 0, 1], [0, 2, -1, 0], [2, -2, 0, 1], [-3, 1, 1, 0], [0, 2, -2, 1], [1, -3, 1, 1],
    [0, 3, 0, -1], [0, -3, 0, 2], [1, 1, 1, -1], [1, 2, -1, 0], [4, 1, -1, 0], [-5, 0, 0, 2],
    [-4, 0, 1, 1], [0, 3, 2, -2], [1, 1, 3, -2], [-5, 0, 3, 0], [-2, 0, -1, 2], [0, 0, -3, 3],
    [0, -3, 3, 0], [-3, 3, 0, 0], [-2, 2, 0, 0], [0, 0, -2, 2], [0, -2, 2, 0], [0, 0, 2, -1],
];
#[rustfmt::skip]
const ORDERS: [[i64; TIERS]; 36] = [
    [2, 2, 0, 0], [3, 2, 0, 0], [0, 4, 0, 0], [2, 0, 2, 0], [2, 3, 0, 0], [3, 0, 2, 0], [0, 2, 2, 0],
    [0, 5, 0, 0], [2, 0, 0, 2], [2, 0, 3, 0], [3, 0, 0, 2], [0, 0, 4, 0], [0, 2, 0, 2], [0, 3, 2, 0],
    [0, 2, 3, 0], [0, 0, 2, 2], [0, 3, 0, 2], [2, 0, 0, 3], [0, 0, 5, 0], [0, 0, 0, 4], [0, 2, 0, 3],
    [0, 0, 3, 2], [0, 0, 2, 3], [0, 0, 0, 5], [2, 1, 0, 1], [0, 2, 1, 1], [1, 0, 2, 1], [2, 2, 2, 0],
    [2, 2, 0, 2], [2, 0, 2, 2], [0, 2, 2, 2], [1, 1, 1, 1], [3, 1, 1, 1], [1, 3, 1, 1], [1, 1, 3, 1],
    [1, 1, 1, 3],
];

pub(super) fn params() -> [Param; 3] {
    let delta = || Kind::Int(-MAX_CHANGE..=MAX_CHANGE).list(TIERS..=TIERS);
    let spell = |(id, delta)| (format!("spell_{id}"), Value::table([("delta", Value::list(delta))]));
    let order = |(index, needs): (usize, [i64; TIERS])| {
        let variety = needs.iter().filter(|&&count| count > 0).count().saturating_sub(2) as i64;
        let price = needs.iter().zip(1..).map(|(count, worth)| count * worth).sum::<i64>() + variety;
        (
            format!("order_{}", TOME.len() + index),
            Value::table([("needs", Value::list(needs)), ("price", price.into())]),
        )
    };
    let order_fields = vec![
        Param::required("needs", Kind::Int(0..=MAX_CHANGE).list(TIERS..=TIERS), "ingredients by tier"),
        Param::required("price", Kind::Int(0..=1000), "points for brewing it"),
    ];
    [
        Param::new(
            "basic_spells",
            delta().list(0..=MAX_BASIC),
            Value::list(BASIC.map(Value::list)),
            "everyone's first spells",
        ),
        Param::deck(
            "tome",
            vec![Param::required("delta", delta(), "the change by tier; with a cost, it is repeatable")],
            TOME.into_iter().enumerate().map(spell),
            "the spells to learn",
        ),
        Param::deck("orders", order_fields, ORDERS.into_iter().enumerate().map(order), "the potions to brew"),
    ]
}

/// A list of whole numbers; what it lacks is 0.
pub(super) fn numbers<const N: usize>(list: &Value) -> [i32; N] {
    std::array::from_fn(|index| list.items().get(index).and_then(Value::as_int).unwrap_or(0) as i32)
}

#[derive(Clone)]
pub(super) struct Spell {
    pub name: String,
    pub delta: [i32; TIERS],
    pub change: Change,
    pub repeatable: bool,
}

impl Spell {
    fn new(name: String, delta: [i32; TIERS], may_repeat: bool) -> Self {
        Self { name, delta, change: Change::of(delta), repeatable: may_repeat && delta.iter().any(|&count| count < 0) }
    }
}

#[derive(Clone)]
pub(super) struct Order {
    pub name: String,
    pub needs: [i32; TIERS],
    pub change: Change,
    pub price: i32,
}

/// Every copy is a card of its own. First copies come first, so that a card keeps its number when the
/// copies of another change.
pub(super) struct Decks {
    /// The tome's, then the basic ones.
    pub spells: Vec<Spell>,
    pub tome_cards: usize,
    pub tome: Cards,
    pub orders: Vec<Order>,
    pub order_pile: Cards,
}

fn deck<T: Clone>(
    rules: &Settings,
    name: &str,
    room: usize,
    card: impl Fn(&str, &Settings) -> T,
) -> Result<(Vec<T>, Cards), Invalid> {
    let listed: Vec<_> = rules.value(name).entries().map(|(name, fields)| (name, Settings(fields.clone()))).collect();
    let copies = |index: usize| listed[index].1.int::<usize>("copies");
    let extras = (0..listed.len()).flat_map(|index| std::iter::repeat_n(index, copies(index).saturating_sub(1)));
    let kinds: Vec<usize> = (0..listed.len()).chain(extras).take(room + 1).collect();
    if kinds.len() > room {
        return Err(Invalid::new(tr!(
            "`{name}` has more than {room} cards",
            "`{name}` が上限の{room}枚を超えています"
        ))
        .help(tr!("remove some", "カードを減らしてください"))
        .under(name));
    }
    let pile = (0..).zip(&kinds).filter(|(_, kind)| copies(**kind) > 0).map(|(id, _)| CardId(id)).collect();
    Ok((kinds.into_iter().map(|kind| card(listed[kind].0, &listed[kind].1)).collect(), pile))
}

impl Decks {
    /// `handed` is the most starting spells of any seat, which count against the limit on spells.
    pub fn new(rules: &Settings, handed: usize) -> Result<Self, Invalid> {
        let basic = rules.value("basic_spells").items();
        let spell = |name: &str, card: &Settings| Spell::new(name.to_owned(), numbers(card.value("delta")), true);
        let (mut spells, tome) = deck(rules, "tome", MAX_CARDS - basic.len() - handed, spell)?;
        let tome_cards = spells.len();
        spells.extend(basic.iter().zip(1..).map(|(delta, n)| Spell::new(format!("basic_{n}"), numbers(delta), false)));
        let order = |name: &str, card: &Settings| {
            let needs = numbers(card.value("needs"));
            Order {
                name: name.to_owned(),
                needs,
                change: Change::of(needs.map(|count| -count)),
                price: card.int("price"),
            }
        };
        let (orders, order_pile) = deck(rules, "orders", MAX_CARDS, order)?;
        Ok(Self { spells, tome_cards, tome, orders, order_pile })
    }

    pub fn basic(&self) -> impl Iterator<Item = CardId> + use<> {
        (self.tome_cards..self.spells.len()).map(|index| CardId(index as u8))
    }

    /// Orders are numbered after the tome, and the players' spells after those.
    pub fn order_id(&self, order: CardId) -> usize {
        self.tome_cards + order.index()
    }

    pub fn first_own_id(&self) -> u16 {
        (self.tome_cards + self.orders.len()) as u16
    }
}
