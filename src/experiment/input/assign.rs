//! Checks values against their parameters, and lays them over the values so far.

use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexSet;
use lab_engine::{Field, Invalid, Kind, Param, Settings, Value, nearest, suggest};
use lab_text::language::tr;

use super::expect::{self, KeyKind, SettingError};
use crate::cards::mapping::COPIES;

/// Whether numbers must be in range. They need not be until `where` has had its say.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ranges {
    Checked,
    Ignored,
}

/// What a layer does to one parameter.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// As it was written. A table changes only the entries that it names.
    Literal(Value),
    /// The whole deck, read from a card list and checked already.
    Deck(Value),
}

impl Edit {
    /// Whether nothing is left of the value before.
    pub fn replaces_all(&self) -> bool {
        !matches!(self, Self::Literal(Value::Table(_)))
    }

    /// Changes the parameter `name` in `settings`. `what` is the word for such a name.
    pub fn apply(
        &self,
        name: &str,
        params: &[Param],
        settings: &mut Value,
        what: KeyKind<'_>,
        ranges: Ranges,
    ) -> Result<(), SettingError> {
        let param = params.iter().find(|param| param.name == name);
        let param =
            param.ok_or_else(|| SettingError::unknown_key(name, what, params.iter().map(|param| &param.name)))?;
        let value = match self {
            Self::Deck(cards) if matches!(param.kind, Kind::Deck(_)) => cards.clone(),
            Self::Literal(written) | Self::Deck(written) => {
                assigned(&param.kind, settings.get(name), name, written, ranges).map_err(|wrong| wrong.under(name))?
            }
        };
        set(settings, name, value);
        Ok(())
    }
}

pub(crate) fn empty_table() -> Value {
    Value::table::<&str>([])
}

pub(crate) fn set(table: &mut Value, key: &str, value: Value) {
    if let Value::Table(entries) = table {
        Arc::make_mut(entries).insert(key.to_owned(), value);
    }
}

/// The first parameter that has no default and was not given.
pub(crate) fn missing<'a>(params: &'a [Param], table: &Value) -> Option<&'a Param> {
    params.iter().find(|param| !param.is_optional && table.get(&param.name).is_none())
}

/// The refusal of a card that lacks a field. Often its name is a slip for one of the default deck.
pub(crate) fn incomplete_card(deck: &Param, cards: &Value) -> Option<Invalid> {
    let Kind::Deck(fields) = &deck.kind else { return None };
    let (name, field) = cards.entries().find_map(|(name, card)| Some((name, missing(fields, card)?)))?;
    let existing = cards.entries().map(|(other, _)| other).filter(|other| *other != name);
    let purpose = &field.help;
    let help = tr!(
        "a new card needs it ({purpose}). For an existing card, {}",
        "新しいカードにはこの項目が必要です。すでにあるカードのつもりなら、{}",
        suggest(name, existing)
    );
    let message = tr!("the card `{name}` has no `{}`", "カード `{name}` に `{}` がありません", field.name);
    Some(Invalid::new(message).help(help).under(name).under(&deck.name))
}

/// The value of a setting of this `kind` once `written` lies over its `current` one.
pub(crate) fn assigned(
    kind: &Kind,
    current: Option<&Value>,
    name: &str,
    written: &Value,
    ranges: Ranges,
) -> Result<Value, SettingError> {
    let current_table = || current.cloned().unwrap_or_else(empty_table);
    match kind {
        Kind::Int(_) | Kind::Number(_) if ranges == Ranges::Ignored => Ok(written.clone()),
        Kind::Flag => expect::flag(written, name).map(Value::from),
        Kind::Int(range) => expect::int(written, name, range).map(Value::from),
        Kind::Number(range) => expect::number(written, name, range).map(Value::from),
        Kind::Choice(names) => expect::choice(written, name, names).map(|_| written.clone()),
        Kind::Text | Kind::Agent => expect::text(written, name).map(|_| written.clone()),
        Kind::List(item, lengths) => list_of(item, lengths, name, written, ranges),
        Kind::Named(item) => with_entries(item, current_table(), name, written, ranges),
        Kind::Deck(fields) => with_cards(fields, current_table(), name, written, ranges),
        Kind::Packed(fields) if matches!(written, Value::Table(_)) => {
            with_fields(fields, current.and_then(Value::as_int).unwrap_or(0), written).map(Value::from)
        }
        Kind::Packed(fields) => assigned(&Kind::Int(0..=(1 << fields.len()) - 1), None, name, written, ranges),
    }
}

fn list_of(
    item: &Kind,
    lengths: &RangeInclusive<usize>,
    name: &str,
    written: &Value,
    ranges: Ranges,
) -> Result<Value, SettingError> {
    let items = expect::list(written, name)?;
    if ranges == Ranges::Checked && !lengths.contains(&items.len()) {
        let least = lengths.start();
        let most = lengths.end();
        let wanted = if least == most {
            tr!("exactly {least}", "ちょうど{least}個")
        } else {
            tr!("from {least} to {most}", "{least}〜{most}個")
        };
        return Err(Invalid::new(tr!(
            "`{name}` has {} items, and needs {wanted}",
            "`{name}` の要素は{}個ですが、{wanted}必要です",
            items.len()
        ))
        .into());
    }
    let mut checked = Vec::new();
    for (index, value) in items.iter().enumerate() {
        checked.push(assigned(item, None, name, value, ranges).map_err(|wrong| wrong.under(index))?);
    }
    Ok(Value::list(checked))
}

fn with_entries(
    item: &Kind,
    mut table: Value,
    name: &str,
    written: &Value,
    ranges: Ranges,
) -> Result<Value, SettingError> {
    for (key, value) in expect::table(written, name)? {
        set(&mut table, key, assigned(item, None, key, value, ranges).map_err(|wrong| wrong.under(key))?);
    }
    Ok(table)
}

fn with_cards(
    fields: &[Param],
    mut deck: Value,
    name: &str,
    written: &Value,
    ranges: Ranges,
) -> Result<Value, SettingError> {
    let earlier: Vec<String> = deck.entries().map(|(card, _)| card.to_owned()).collect();
    for (card_name, changes) in expect::table(written, name)? {
        if deck.get(card_name).is_none()
            && changes.get(COPIES).is_none()
            && changes.entries().count() + 1 < fields.len()
        {
            ensure_no_slip(card_name, &earlier).map_err(|invalid| SettingError::from(invalid).under(card_name))?;
        }
        let mut card = deck.get(card_name).cloned().unwrap_or_else(|| Settings::defaults(fields).0);
        for (field, value) in expect::table(changes, card_name).map_err(|wrong| wrong.under(card_name))? {
            let applied = Edit::Literal(value.clone()).apply(field, fields, &mut card, KeyKind::CardField, ranges);
            applied.map_err(|wrong| wrong.under(card_name))?;
        }
        set(&mut deck, card_name, card);
    }
    Ok(deck)
}

/// An edit under a misspelt name would add a card of defaults, and leave the real one as it was.
fn ensure_no_slip(new_card: &str, earlier: &[String]) -> Result<(), Invalid> {
    let without_number = |name: &str| name.replace(char::is_numeric, "");
    let unnumbered: Vec<&String> =
        earlier.iter().filter(|card| without_number(card) != without_number(new_card)).collect();
    let Some(near) = nearest(new_card, &unnumbered) else { return Ok(()) };
    Err(Invalid::new(tr!("there is no card `{new_card}`", "`{new_card}` というカードはありません")).help(tr!(
        "did you mean `{near}`? To add a new card, give its `copies` too",
        "`{near}` の間違いではありませんか？ 新しいカードを足すなら、`copies` も指定してください"
    )))
}

fn with_fields(fields: &[Field], mut packed: i64, groups: &Value) -> Result<i64, SettingError> {
    for (group, switches) in groups.entries() {
        if fields.iter().all(|field| field.group != group) {
            let known: IndexSet<&String> = fields.iter().map(|field| &field.group).collect();
            return Err(SettingError::unknown_key(group, KeyKind::Field, known));
        }
        packed = with_group(fields, packed, group, switches).map_err(|wrong| wrong.under(group))?;
    }
    Ok(packed)
}

fn with_group(fields: &[Field], mut packed: i64, group: &str, switches: &Value) -> Result<i64, SettingError> {
    for (name, switch) in expect::table(switches, group)? {
        let Some(bit) = fields.iter().position(|field| field.group == group && field.name == name) else {
            let known = fields.iter().filter(|field| field.group == group).map(|field| &field.name);
            return Err(SettingError::unknown_key(name, KeyKind::Field, known));
        };
        let on = match switch {
            Value::Int(_) => expect::int(switch, name, &(0..=1)),
            _ => expect::flag(switch, name).map(i64::from),
        };
        packed = packed & !(1 << bit) | on.map_err(|wrong| wrong.under(name))? << bit;
    }
    Ok(packed)
}
