//! Whether a card stands out from its peers.

use lab_engine::{Name, Value};
use lab_experiment::Plan;
use lab_stats::{Confidence, Estimate};
use serde::{Deserialize, Serialize};

use super::experiment::CardGames;
use super::peers::{Card, Deck, PeerGroup, size_of};

/// With fewer offers, even a card that decides a quarter of its games could pass unseen.
const FEWEST_OFFERS: u64 = 200;
const FEWEST_PEERS: usize = 2;
/// A card is too strong if it is shown to be above its middling peer by this much, and by this many of their standard
/// deviations. Honest cards differ too.
const LEAST_EXCESS: f64 = 0.05;
const DEVIATIONS: f64 = 2.5;
/// A card is unwanted if it is shown to be taken less often than this, while its middling peer is taken more often than that.
const SELDOM: f64 = 0.05;
const OFTEN: f64 = 0.25;
/// A field is out of line if it is this many of the peers' standard deviations from their mean.
const ODD: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum CardAlarm {
    TooStrong,
    Unwanted,
}

/// Why a card has no alarm, though it is not shown to be fine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum CardNote {
    /// It was on offer too seldom.
    Untested,
    NoPeers,
    /// All the games together make it too strong, but the trained players disagree.
    Disputed,
    /// `report.essential` lists it.
    Essential,
}

pub struct CardResult {
    pub card: Name,
    pub deck: String,
    pub fields: Value,
    pub offers: u64,
    pub take_rate: Option<Estimate>,
    pub use_rate: Option<Estimate>,
    pub value: Option<Estimate>,
    pub peers: usize,
    /// The medians over its peers.
    pub peer_value: Option<Estimate>,
    pub peer_take_rate: Option<Estimate>,
    pub alarm: Option<CardAlarm>,
    pub note: Option<CardNote>,
    /// Only for a card that stands out.
    pub odd_field: Option<OddField>,
}

/// The number in which a card differs most from its peers. The manifest stores it as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OddField {
    pub field: String,
    pub own: f64,
    /// Among the peers.
    pub least: f64,
    pub most: f64,
}

/// A group's estimates of one figure, from the least to the greatest.
struct Ranking(Vec<Estimate>);

impl Ranking {
    fn of(estimates: impl Iterator<Item = Estimate>) -> Self {
        let mut sorted: Vec<Estimate> = estimates.collect();
        sorted.sort_by(|a, b| a.value.total_cmp(&b.value));
        Self(sorted)
    }

    /// The median of the others than `own`, which is one of them. Its interval is that of the middling card.
    fn median_without(&self, own: Option<Estimate>) -> Option<Estimate> {
        let skipped = own.map_or(self.0.len(), |own| self.0.partition_point(|other| other.value < own.value));
        let others = self.0.len() - usize::from(own.is_some());
        let at = |rank: usize| self.0[rank + usize::from(rank >= skipped)];
        let [lower, upper] = [others.checked_sub(1)? / 2, others / 2].map(at);
        Some(Estimate {
            value: lower.value.midpoint(upper.value),
            low: lower.low.midpoint(upper.low),
            high: lower.high.midpoint(upper.high),
        })
    }

    /// The standard deviation by the median absolute deviation, which a few outliers do not move.
    fn deviation(&self) -> f64 {
        const FOR_A_NORMAL: f64 = 1.4826;
        let Some(median) = self.median_without(None) else { return 0.0 };
        let distances = Self::of(self.0.iter().map(|own| Estimate::exactly((own.value - median.value).abs())));
        distances.median_without(None).map_or(0.0, |distance| FOR_A_NORMAL * distance.value)
    }
}

/// A result for each of the deck's cards, in its order.
pub(super) fn judge(plan: &Plan, deck: &Deck, games: &CardGames) -> Vec<CardResult> {
    let mut results: Vec<CardResult> = deck.cards.iter().map(|card| CardResult::measured(card, deck, games)).collect();
    let tested = (0..results.len()).filter(|&place| results[place].note.is_none()).collect();
    let among_all = Confidence::SINGLE.across(games.cards().count());
    let essential: Vec<Name> =
        plan.report.essential.iter().map(|name| plan.game.info().in_own_words(name).into()).collect();
    for PeerGroup { members, with_peers } in deck.groups(tested) {
        let values = Ranking::of(with_peers.iter().filter_map(|&place| results[place].value));
        let take_rates = Ranking::of(with_peers.iter().filter_map(|&place| results[place].take_rate));
        let least_excess = LEAST_EXCESS.max(DEVIATIONS * values.deviation());
        let is_wanted = |place: &&usize| results[**place].take_rate.is_some_and(|rate| rate.value > SELDOM);
        let wanted: std::collections::BTreeSet<String> =
            with_peers.iter().filter(is_wanted).map(|&place| fields_of(&deck.cards[place])).collect();
        for place in members {
            let own = &mut results[place];
            own.peers = with_peers.len() - 1;
            if own.peers < FEWEST_PEERS {
                own.note = Some(CardNote::NoPeers);
                continue;
            }
            own.peer_value = values.median_without(own.value);
            own.peer_take_rate = take_rates.median_without(own.take_rate);
            // Where its like is taken, it is passed over by a habit of the agents', such as taking the first of equals.
            let has_wanted_twin = wanted.contains(&fields_of(&deck.cards[place]));
            own.raise_alarm(games, among_all, least_excess, has_wanted_twin);
            if essential.contains(&own.card) {
                (own.alarm, own.note) = (None, Some(CardNote::Essential));
            }
            if own.alarm.is_some() || own.note == Some(CardNote::Disputed) {
                let peers: Vec<&Card> =
                    with_peers.iter().filter(|&&other| other != place).map(|&other| &deck.cards[other]).collect();
                own.odd_field = odd_field(&deck.cards[place], &peers, &deck.rule.fields);
            }
        }
    }
    results
}

impl CardResult {
    fn measured(card: &Card, deck: &Deck, games: &CardGames) -> Self {
        let offers = games.offers(card.name);
        Self {
            card: card.name,
            deck: deck.rule.deck.clone(),
            fields: card.fields.clone(),
            offers,
            take_rate: games.take_rate(card.name, Confidence::SINGLE),
            use_rate: games.use_rate(card.name).filter(|_| offers > 0),
            value: games.value(card.name, Confidence::SINGLE),
            peers: 0,
            peer_value: None,
            peer_take_rate: None,
            alarm: None,
            note: (offers < FEWEST_OFFERS).then_some(CardNote::Untested),
            odd_field: None,
        }
    }

    /// `among_all` allows for the number of cards that were tested.
    fn raise_alarm(&mut self, games: &CardGames, among_all: Confidence, least_excess: f64, has_wanted_twin: bool) {
        let excess =
            |value: Option<Estimate>| value.zip(self.peer_value).map_or(0.0, |(own, peer)| own.minus(peer).low);
        let is_seldom_taken = games.take_rate(self.card, among_all).is_some_and(|rate| rate.high < SELDOM);
        if excess(games.pooled_value(self.card, among_all)) > least_excess {
            if excess(self.value) > 0.0 {
                self.alarm = Some(CardAlarm::TooStrong);
            } else {
                self.note = Some(CardNote::Disputed);
            }
        } else if is_seldom_taken && !has_wanted_twin && self.peer_take_rate.is_some_and(|rate| rate.value > OFTEN) {
            self.alarm = Some(CardAlarm::Unwanted);
        }
    }
}

fn numbers(card: &Card) -> impl Iterator<Item = (&str, f64)> {
    card.fields
        .entries()
        .filter(|(field, _)| *field != "copies")
        .filter_map(|(field, value)| Some((field, size_of(value)?)))
}

/// The same for two cards that differ in nothing but their names and copies.
fn fields_of(card: &Card) -> String {
    Value::list(card.fields.entries().filter(|(field, _)| *field != "copies").map(|(_, value)| value.clone()))
        .to_string()
}

fn odd_field(card: &Card, peers: &[&Card], shared: &[String]) -> Option<OddField> {
    let distance = |(field, own): (&str, f64)| {
        let theirs: Vec<f64> = peers.iter().filter_map(|peer| size_of(peer.fields.get(field)?)).collect();
        let mean = theirs.iter().sum::<f64>() / theirs.len() as f64;
        let variance = theirs.iter().map(|number| (number - mean).powi(2)).sum::<f64>() / theirs.len() as f64;
        // A field that all the peers share would otherwise be endlessly far off, by however little it differs.
        let deviations = (own - mean).abs() / variance.sqrt().max(0.4);
        let [least, most] = [f64::min, f64::max].map(|end| theirs.iter().copied().reduce(end));
        Some((deviations, OddField { field: field.to_owned(), own, least: least?, most: most? }))
    };
    let distances = numbers(card).filter(|(field, _)| shared.iter().all(|own| own != field)).filter_map(distance);
    distances.filter(|(deviations, _)| *deviations >= ODD).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, odd)| odd)
}
