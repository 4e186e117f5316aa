//! Finds the fields of cards that have the names of things that seats hold, as `wood` or `cost_wood` has of `me.wood`.
//!
//! Such fields are nearly always a price. What a seat lacks of it is a sum of differences that a small network takes
//! very long to find by itself.

use std::collections::BTreeMap;

use crate::learned::layout::InputLayout;
use crate::learned::layout_node::LayoutNode;
use crate::learned::relations::{Price, Purse};
use crate::learned::slot::{SlotEncoding, SlotId};

/// With more places than this that hold the same things, they are only read together.
const MOST_HOLDERS: usize = 3;

/// One number that a seat has.
struct Holding<'a> {
    /// The keys down to the table that it lies in.
    holder: Vec<&'a str>,
    name: &'a str,
    /// Whose it is, in seats on from the decider's. In a game with no lists by seat, all is the decider's.
    steps: Option<usize>,
    slot: SlotId,
}

fn holdings<'a>(node: &'a LayoutNode, path: &[&'a str], steps: Option<usize>) -> Vec<Holding<'a>> {
    let own = node.number.zip(path.split_last()).map(|(slot, (name, holder))| Holding {
        holder: holder.to_vec(),
        name,
        steps,
        slot,
    });
    let named =
        node.fields.iter().filter_map(|(key, inner)| Some(holdings(inner, &[path, &[key.as_text()?]].concat(), steps)));
    let by_seat = node.seats.iter().take(if steps.is_none() { 2 } else { 0 }).enumerate();
    own.into_iter()
        .chain(named.chain(by_seat.map(|(steps, inner)| holdings(inner, path, Some(steps)))).flatten())
        .collect()
}

/// The fields of one table that name things held, by what else their names say.
fn priced_fields<'a>(card: &'a LayoutNode, held: &[Holding<'a>]) -> BTreeMap<String, Vec<(&'a str, SlotId)>> {
    let mut groups: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for (field, slot) in card.fields.iter().filter_map(|(key, inner)| key.as_text().zip(inner.number)) {
        let is_in_field = |name: &&str| field == *name || field.split('_').any(|word| word == *name);
        if let Some(name) = held.iter().map(|holding| holding.name).find(is_in_field) {
            groups.entry(field.replacen(name, "", 1)).or_default().push((name, slot));
        }
    }
    groups
}

/// For each purse, what is held of each of `names`: by the decider in all, by the next seat, and in each place.
fn purses(names: &[&str], held: &[Holding<'_>]) -> Vec<Vec<Vec<SlotId>>> {
    let purse = |is_in: &dyn Fn(&Holding<'_>) -> bool| -> Vec<Vec<SlotId>> {
        names
            .iter()
            .map(|name| held.iter().filter(|it| it.name == *name && is_in(it)).map(|it| it.slot).collect())
            .collect()
    };
    let is_own = |holding: &Holding<'_>| holding.steps.unwrap_or(0) == 0;
    let mut holders: Vec<_> =
        held.iter().filter(|it| is_own(it) && names.contains(&it.name)).map(|it| &it.holder).collect();
    holders.sort();
    holders.dedup();
    let mut purses = vec![purse(&is_own), purse(&|holding| !is_own(holding))];
    if (2..=MOST_HOLDERS).contains(&holders.len()) {
        purses.extend(holders.into_iter().map(|holder| purse(&|it| is_own(it) && it.holder == *holder)));
    }
    purses.retain(|purse| purse.iter().any(|slots| !slots.is_empty()));
    purses
}

pub(super) fn add_prices(layout: &mut InputLayout) {
    let Some(state) = layout.position.field("state") else { return };
    let mut held = holdings(state, &[], None);
    if held.iter().any(|holding| holding.steps.is_some()) {
        held.retain(|holding| holding.steps.is_some());
    }
    let of_moves = layout
        .of_move
        .descendants()
        .into_iter()
        .flat_map(|node| node.card.as_deref().into_iter().chain(node.field("card")));
    let cards = of_moves.map(|card| (card, true)).chain([(&layout.member, false)]);
    let mut found: Vec<Price> = Vec::new();
    for (table, is_of_move) in
        cards.flat_map(|(card, is_of_move)| card.descendants().into_iter().map(move |it| (it, is_of_move)))
    {
        for group in priced_fields(table, &held).into_values().filter(|group| group.len() > 1) {
            let (names, fields): (Vec<&str>, Vec<SlotId>) = group.into_iter().unzip();
            if layout.prices.iter().chain(&found).any(|price| price.fields.iter().any(|known| fields.contains(known))) {
                continue;
            }
            let size = |slot: &SlotId| match &layout.slots[slot.0 as usize].encoding {
                SlotEncoding::Numeric(numeric) => numeric.deviation(),
                _ => 1.0,
            };
            let unit = (fields.iter().map(size).sum::<f32>() / (3 * fields.len()) as f32).max(1.0);
            let purses = purses(&names, &held).into_iter().map(|held| Purse { held, first_row: 0 }).collect();
            found.push(Price { is_of_move, fields, unit, purses });
        }
    }
    for mut price in found {
        let rows = price.rows_of_a_purse();
        price.purses.iter_mut().for_each(|purse| purse.first_row = layout.add_rows(rows));
        layout.prices.push(price);
    }
}
