//! Checks written values against their parameters, and lays them over the values so far.

use std::sync::Arc;

use super::document::{Data, Entry, Node};
use super::source::InputError;
use crate::engine::{Field, Kind, Param, Settings, Value, suggest};

/// Whether numbers must be in range. They need not be until `where` has had its say.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ranges {
    Checked,
    Ignored,
}

/// Sets the parameter that `entry` names in `table`. `what` is the word for such a key.
pub(super) fn assign_entry(
    params: &[Param],
    table: &mut Value,
    entry: &Entry,
    what: &str,
    ranges: Ranges,
) -> Result<(), InputError> {
    let param = params.iter().find(|param| param.name == entry.key);
    let param = param.ok_or_else(|| entry.unknown(what, params.iter().map(|param| &param.name)))?;
    let value = assigned(&param.kind, table.get(&entry.key), &entry.key, &entry.node, ranges)?;
    set(table, &entry.key, value);
    Ok(())
}

pub(super) fn set(table: &mut Value, key: &str, value: Value) {
    if let Value::Table(entries) = table {
        Arc::make_mut(entries).insert(key.to_owned(), value);
    }
}

/// The first parameter that has no default and was not given.
pub(super) fn missing<'a>(params: &'a [Param], table: &Value) -> Option<&'a Param> {
    params.iter().find(|param| table.get(&param.name).is_none())
}

/// The refusal of a card that lacks a field. Often its name is a slip for one of the `default` deck.
pub(super) fn incomplete_card(deck: &Param, value: &Value) -> Option<crate::engine::Invalid> {
    let Kind::Deck(fields) = &deck.kind else { return None };
    let (name, field) = value.entries().find_map(|(name, card)| Some((name, missing(fields, card)?)))?;
    let existing = value.entries().map(|(other, _)| other).filter(|other| *other != name);
    let help = format!("a new card needs it ({}). For an existing card, {}", field.help, suggest(name, existing));
    let message = format!("the card `{name}` has no `{}`", field.name);
    Some(crate::engine::Invalid::new(message).help(help).under(name).under(&deck.name))
}

fn assigned(
    kind: &Kind,
    current: Option<&Value>,
    name: &str,
    node: &Node,
    ranges: Ranges,
) -> Result<Value, InputError> {
    let mut table = current.cloned().unwrap_or_else(|| Value::table::<&str>([]));
    Ok(match kind {
        Kind::Int(_) | Kind::Number(_) if ranges == Ranges::Ignored => node.to_value(),
        Kind::Flag => node.flag(name)?.into(),
        Kind::Int(range) => node.int(name, range)?.into(),
        Kind::Number(range) => node.number(name, range)?.into(),
        Kind::Choice(names) => names[node.choice(name, names)?].as_str().into(),
        Kind::Text | Kind::Agent => node.text(name)?.into(),
        Kind::List(item, lengths) => {
            let items = node.list(name)?;
            if ranges == Ranges::Checked && !lengths.contains(&items.len()) {
                let (least, most) = (lengths.start(), lengths.end());
                let wanted = if least == most { format!("exactly {least}") } else { format!("from {least} to {most}") };
                return Err(node.span.error(format!("`{name}` has {} items, and needs {wanted}", items.len())));
            }
            Value::List(items.iter().map(|node| assigned(item, None, name, node, ranges)).collect::<Result<_, _>>()?)
        }
        Kind::Named(item) => {
            for entry in node.table(name)? {
                set(&mut table, &entry.key, assigned(item, None, &entry.key, &entry.node, ranges)?);
            }
            table
        }
        Kind::Deck(fields) if let Some(file) = node.scalar().and_then(Value::as_text) => {
            assigned(kind, None, name, &super::card_list::read(node, file, fields)?, ranges)?
        }
        Kind::Deck(fields) => {
            for written in node.table(name)? {
                let mut card = table.get(&written.key).cloned().unwrap_or_else(|| Settings::defaults(fields).0);
                for field in written.node.table(&written.key)? {
                    assign_entry(fields, &mut card, field, "card field", ranges)?;
                }
                set(&mut table, &written.key, card);
            }
            table
        }
        Kind::Packed(fields) => match &node.data {
            Data::Table(groups) => with_fields(fields, table.as_int().unwrap_or(0), groups)?.into(),
            _ => assigned(&Kind::Int(0..=(1 << fields.len()) - 1), None, name, node, ranges)?,
        },
    })
}

fn with_fields(fields: &[Field], mut packed: i64, groups: &[Entry]) -> Result<i64, InputError> {
    for group in groups {
        let members = || fields.iter().enumerate().filter(|(_, field)| field.group == group.key);
        if members().next().is_none() {
            let known: indexmap::IndexSet<_> = fields.iter().map(|field| &field.group).collect();
            return Err(group.unknown("field", known));
        }
        for entry in group.node.table(&group.key)? {
            let (bit, _) = (members().find(|(_, field)| field.name == entry.key))
                .ok_or_else(|| entry.unknown("field", members().map(|(_, field)| &field.name)))?;
            let on = match entry.node.scalar() {
                Some(Value::Int(_)) => entry.node.int(&entry.key, &(0..=1))?,
                _ => entry.node.flag(&entry.key)?.into(),
            };
            packed = packed & !(1 << bit) | on << bit;
        }
    }
    Ok(packed)
}
