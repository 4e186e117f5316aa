//! The `cards` table, and what the manifest says of it.

use indexmap::IndexSet;
use lab_experiment::VariantId;
use lab_study::{CardResult, OddField, PeerRule, Study};
use serde::{Deserialize, Serialize};

use super::Frame;
use super::column_names::{Owner, WantedName, distinct_names};
use super::variants::Variants;
use crate::column::ValueColumn;
use crate::schema;

/// How the cards of one variant were tested.
#[derive(Serialize, Deserialize)]
pub struct CardTest {
    pub variant: VariantId,
    /// Those in which cards were refused.
    pub games: u64,
    pub peer_rules: Vec<PeerRule>,
    /// Of the cards that stand out, by their names.
    pub odd_fields: indexmap::IndexMap<String, OddField>,
}

impl CardTest {
    pub(crate) fn of(study: &Study) -> Option<Self> {
        let tested = study.cards.as_ref()?;
        let odd_fields = tested.cards.iter().filter_map(|card| Some((card.card.to_string(), card.odd_field.clone()?)));
        Some(Self {
            variant: study.variant,
            games: tested.games,
            peer_rules: tested.peer_rules.clone(),
            odd_fields: odd_fields.collect(),
        })
    }
}

struct CardRow<'a> {
    variant: VariantId,
    result: &'a CardResult,
}

/// The names of its own columns, which no field of a card may take.
fn reserved_names() -> impl Iterator<Item = WantedName> {
    let plain = [
        schema::VARIANT.name(),
        schema::CASE.name(),
        schema::LABEL.name(),
        schema::PLAYERS.name(),
        schema::CARD.name(),
        schema::DECK.name(),
        schema::OFFERS.name(),
        schema::PEERS.name(),
        schema::ALARM.name(),
        schema::NOTE.name(),
        schema::OUT_OF_LINE.name(),
    ];
    let estimates = [schema::TAKE_RATE, schema::USE_RATE, schema::VALUE, schema::PEER_VALUE, schema::PEER_TAKE_RATE];
    let estimates = estimates.map(|column| WantedName::estimate(column.name(), Owner::Lab));
    plain.map(|name| WantedName::column(name, Owner::Lab)).into_iter().chain(estimates)
}

pub(crate) fn cards(variants: &Variants, studies: &[Study]) -> Frame {
    let mut rows = Vec::new();
    for study in studies {
        let results = study.cards.iter().flat_map(|tested| &tested.cards);
        rows.extend(results.map(|result| CardRow { variant: study.variant, result }));
    }
    let fields: IndexSet<&str> =
        rows.iter().flat_map(|row| row.result.fields.entries()).map(|(field, _)| field).collect();
    let wanted = fields.iter().map(|&field| WantedName::column(field, Owner::Field)).chain(reserved_names());

    let mut columns = variants.start_long(&rows, |row| row.variant);
    columns.add(schema::CARD, |row| row.result.card.as_str());
    columns.add(schema::DECK, |row| &row.result.deck);
    for (field, name) in fields.iter().zip(distinct_names(&wanted.collect::<Vec<_>>())) {
        columns.add(&ValueColumn::named(name), |row| row.result.fields.get(field).cloned());
    }
    columns.add(schema::OFFERS, |row| row.result.offers);
    columns.add(schema::TAKE_RATE, |row| row.result.take_rate);
    columns.add(schema::USE_RATE, |row| row.result.use_rate);
    columns.add(schema::VALUE, |row| row.result.value);
    columns.add(schema::PEERS, |row| row.result.peers as u64);
    columns.add(schema::PEER_VALUE, |row| row.result.peer_value);
    columns.add(schema::PEER_TAKE_RATE, |row| row.result.peer_take_rate);
    columns.add(schema::ALARM, |row| row.result.alarm);
    columns.add(schema::NOTE, |row| row.result.note);
    columns.add(schema::OUT_OF_LINE, |row| row.result.odd_field.as_ref().map_or("", |odd| &odd.field));
    columns.finish()
}
