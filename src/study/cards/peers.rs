//! A card's peers: the cards of its deck that have a like cost, level or kind.

use std::collections::{BTreeSet, HashMap};

use lab_engine::{Kind, Name, Value};
use lab_experiment::Plan;
use lab_sim::Setup;
use serde::{Deserialize, Serialize};

/// What designers call the fields that make cards alike, the most telling first. A cost may be in several fields.
const COSTS: [&str; 9] = ["cost", "price", "mana", "energy", "コスト", "値段", "価格", "費用", "マナ"];
/// These are costs only as lists.
const RECIPES: [&str; 9] =
    ["order", "recipe", "ingredients", "materials", "needs", "requires", "requirements", "材料", "注文"];
const LEVELS: [&str; 11] =
    ["level", "tier", "age", "era", "stage", "rarity", "レベル", "ランク", "時代", "段階", "レアリティ"];
const KINDS: [&str; 7] = ["type", "kind", "category", "種類", "種別", "タイプ", "分類"];
/// Dearer cards join those of a card's own cost until it has this many peers.
const ENOUGH_PEERS: usize = 4;
/// A field sorts a deck only if it leaves this many cards together, on average.
const FEWEST_ALIKE: usize = 3;

/// How the cards of one deck find their peers. The manifest stores it as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PeerRule {
    /// Empty for the cards that are in no deck of the rules.
    pub deck: String,
    /// With none, the whole deck are peers.
    pub fields: Vec<String>,
    /// Whether the fields add up to a cost, so that dearer cards may make up a card's peers. Otherwise peers share them all.
    pub is_cost: bool,
}

pub(super) struct Card {
    pub name: Name,
    pub fields: Value,
}

pub(super) struct Deck {
    pub rule: PeerRule,
    pub cards: Vec<Card>,
}

/// The decks of the rules, and then one of any other cards that were `offered`.
pub(super) fn decks(plan: &Plan, setup: &Setup, offered: impl Iterator<Item = Name>) -> Vec<Deck> {
    let mut decks = Vec::new();
    // Games tell cards only by their names, so one that is in two decks is measured once.
    let mut known: BTreeSet<Name> = BTreeSet::new();

    for param in plan.game.info().params.iter().filter(|param| matches!(param.kind, Kind::Deck(_))) {
        let card = |(name, _): (&str, _)| {
            Some(Card { name: name.into(), fields: setup.rules.0.get(&param.name)?.get(name)?.clone() })
        };
        let cards: Vec<Card> =
            setup.rules.cards(&param.name).filter_map(card).filter(|card| known.insert(card.name)).collect();
        decks.push(Deck { rule: PeerRule::new(&param.name, &cards, plan.report.cards_by.as_deref()), cards });
    }

    let loose =
        offered.filter(|name| !known.contains(name)).map(|name| Card { name, fields: Value::table::<&str>([]) });
    decks.push(Deck { rule: PeerRule::new("", &[], None), cards: loose.collect() });
    decks.retain(|deck| !deck.cards.is_empty());
    decks
}

/// A list counts as its length, as a cost of several resources does.
pub(super) fn size_of(value: &Value) -> Option<f64> {
    match value {
        Value::List(items) => Some(items.len() as f64),
        other => other.as_number(),
    }
}

impl PeerRule {
    fn new(deck: &str, cards: &[Card], given: Option<&[String]>) -> Self {
        let rule = |fields: Vec<&str>, is_cost| Self {
            deck: deck.to_owned(),
            fields: fields.into_iter().map(str::to_owned).collect(),
            is_cost,
        };
        let fields = || cards.first().into_iter().flat_map(|card| card.fields.entries());
        let asked: Vec<&str> = fields()
            .map(|(name, _)| name)
            .filter(|name| given.is_some_and(|given| given.iter().any(|own| own == name)))
            .collect();
        if !asked.is_empty() || given.is_some_and(<[_]>::is_empty) {
            return rule(asked, false);
        }
        let is_among =
            |name: &str, words: &[&str]| name.to_lowercase().split(['_', ' ']).any(|word| words.contains(&word));
        let values = |name: &str| {
            cards.iter().filter_map(|card| Some(card.fields.get(name)?.to_string())).collect::<BTreeSet<_>>().len()
        };
        let is_cost = |name: &str, value: &Value| match value {
            Value::List(_) => is_among(name, &COSTS) || is_among(name, &RECIPES),
            _ => is_among(name, &COSTS) && size_of(value).is_some(),
        };
        let costs = fields().filter(|&(name, value)| is_cost(name, value) && values(name) > 1);
        let costs: Vec<&str> = costs.map(|(name, _)| name).collect();
        if !costs.is_empty() {
            return rule(costs, true);
        }
        let sorts = |name: &&str| (2..=cards.len() / FEWEST_ALIKE).contains(&values(name));
        let named = |words: &[&str]| fields().map(|(name, _)| name).filter(|name| is_among(name, words)).find(sorts);
        rule(Vec::from_iter(named(&LEVELS).or_else(|| named(&KINDS))), false)
    }

    fn cost(&self, card: &Card) -> f64 {
        self.fields.iter().filter_map(|field| size_of(card.fields.get(field)?)).sum()
    }
}

/// Cards that are judged beside the same cards. Both are places in the deck.
pub(super) struct PeerGroup {
    pub members: Vec<usize>,
    /// The members, and any dearer cards that make up their number.
    pub with_peers: Vec<usize>,
}

impl Deck {
    /// The groups of the cards at these `places`.
    pub fn groups(&self, mut places: Vec<usize>) -> Vec<PeerGroup> {
        if !self.rule.is_cost {
            let mut alike: HashMap<Vec<String>, Vec<usize>> = HashMap::new();
            for place in places {
                let shared = self.rule.fields.iter().filter_map(|field| self.cards[place].fields.get(field));
                alike.entry(shared.map(Value::to_string).collect()).or_default().push(place);
            }
            return alike.into_values().map(|members| PeerGroup { with_peers: members.clone(), members }).collect();
        }
        // A dear card is meant to be strong, so a cheaper one is never its peer.
        let cost = |place: &usize| self.rule.cost(&self.cards[*place]);
        places.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let levels: Vec<&[usize]> = places.chunk_by(|a, b| cost(a) == cost(b)).collect();
        let group = |(index, members): (usize, &&[usize])| {
            let mut with_peers = Vec::new();
            for level in &levels[index..] {
                if with_peers.len() > ENOUGH_PEERS {
                    break;
                }
                with_peers.extend_from_slice(level);
            }
            PeerGroup { members: members.to_vec(), with_peers }
        };
        levels.iter().enumerate().map(group).collect()
    }
}
