//! A script's parameters: from its declarations to [`Param`]s.

use lab_engine::{Invalid, Kind, Param, Value};
use lab_text::language::tr;
use mlua::{Table, Value as Luau};

use super::declared::{Declared, entries};

const KEYS: [&str; 8] = ["default", "min", "max", "decimals", "choices", "help", "cards", "fields"];
/// The range of a number that declares none.
const WIDE: f64 = 1e9;
const MOST_ITEMS: usize = 1000;

/// The parameters under `key`, by name.
pub(crate) fn declared(owner: &Declared<'_>, key: &str, reserved: &[&str]) -> Result<Vec<Param>, Invalid> {
    owner.each(key, |name, value| {
        if reserved.contains(&name) {
            return Err(Invalid::new(tr!("the lab uses this name itself", "この名前は lab 自身が使っています"))
                .help(tr!("choose another", "別の名前にしてください")));
        }
        match value {
            Luau::Table(table) if table.raw_len() == 0 && !table.is_empty() => param(name, table),
            bare => plain(bare).map(|default| Param::new(name, kind_of(&default), default, "")),
        }
    })
}

/// A number, text, a flag, or a list of those.
fn plain(value: &Luau) -> Result<Value, Invalid> {
    let scalar = |value: &Luau| match value {
        Luau::Boolean(flag) => Ok((*flag).into()),
        Luau::String(text) => Ok(text.to_string_lossy().as_str().into()),
        Luau::Integer(int) => Ok(Value::Int(*int)),
        Luau::Number(number) if number.is_finite() => Ok((*number).into()),
        _ => Err(Invalid::new(tr!(
            "this must be a number, text, true or false, or a list of those",
            "ここには数、文字列、true か false、またはそれらのリストを書いてください"
        ))),
    };
    let Luau::Table(list) = value else { return scalar(value) };
    let items = list.sequence_values::<Luau>().flatten().map(|item| scalar(&item));
    if list.raw_len() == 0 && !list.is_empty() {
        scalar(value)
    } else {
        items.collect::<Result<_, _>>().map(Value::List)
    }
}

/// The widest kind that a default suggests.
fn kind_of(value: &Value) -> Kind {
    match value {
        Value::Bool(_) => Kind::Flag,
        Value::Int(_) => Kind::Int(-WIDE as i64..=WIDE as i64),
        Value::Number(_) => Kind::Number(-WIDE..=WIDE),
        Value::List(items) => widest(items.iter()).list(0..=MOST_ITEMS),
        Value::Text(_) | Value::Table(_) => Kind::Text,
    }
}

fn widest<'a>(values: impl Iterator<Item = &'a Value>) -> Kind {
    let telling = |value: &&Value| u8::from(matches!(value, Value::Number(_)) || !value.items().is_empty());
    values.max_by_key(telling).map_or(Kind::Text, kind_of)
}

fn param(name: &str, table: &Table) -> Result<Param, Invalid> {
    let spec = Declared::new(table, &KEYS)?;
    let help = spec.text("help")?.unwrap_or_default();
    if !spec.get("cards").is_nil() {
        return deck(name, &spec, &help);
    }
    let default = plain(&spec.get("default")).map_err(|invalid| invalid.under("default"))?;
    let (min, max, choices) = (spec.number("min")?, spec.number("max")?, spec.texts("choices")?);
    let range = min.unwrap_or(-WIDE)..=max.unwrap_or(WIDE);
    let decimals = spec.flag("decimals")? || [min, max].iter().flatten().any(|end| end.fract() != 0.0);
    let narrow = |kind| match kind {
        Kind::Int(_) if !decimals => Kind::Int(*range.start() as i64..=*range.end() as i64),
        Kind::Int(_) | Kind::Number(_) => Kind::Number(range.clone()),
        Kind::Text if !choices.is_empty() => Kind::Choice(choices.clone()),
        other => other,
    };
    let allowed = |value: &Value| match value.as_text() {
        Some(text) => choices.is_empty() || choices.iter().any(|choice| choice == text),
        None => value.as_number().is_none_or(|number| range.contains(&number)),
    };
    if !allowed(&default) || !default.items().iter().all(allowed) {
        return Err(Invalid::new(tr!(
            "the default, {default}, is outside `min`, `max` or `choices`",
            "既定値 {default} が、`min`、`max`、`choices` の範囲から外れています"
        )));
    }
    let kind = match kind_of(&default) {
        Kind::List(item, lengths) => narrow(*item).list(lengths),
        other => narrow(other),
    };
    Ok(Param::new(name, kind.clone(), as_kind(default, &kind), &help))
}

/// Luau does not tell 1 from 1.0, but a baseline must equal the same value written in a sweep.
fn as_kind(value: Value, kind: &Kind) -> Value {
    match (kind, &value) {
        (Kind::Number(_), Value::Int(int)) => Value::Number(*int as f64),
        (Kind::List(item, _), Value::List(items)) => {
            Value::list(items.iter().map(|value| as_kind(value.clone(), item)))
        }
        _ => value,
    }
}

/// A deck's fields are those of `fields`, then any others that its cards have. A card must give each of the others.
fn deck(name: &str, spec: &Declared<'_>, help: &str) -> Result<Param, Invalid> {
    let cards = spec.each("cards", |card, value| {
        let Luau::Table(table) = value else {
            return Err(Invalid::new(tr!(
                "a card is a table, such as {{ cost = 2, copies = 3 }}",
                "カードは {{ cost = 2, copies = 3 }} のようなテーブルで書いてください"
            )));
        };
        let fields = entries(table)?
            .into_iter()
            .map(|(field, value)| Ok((field.clone(), plain(&value).map_err(|e| e.under(field))?)));
        Ok((card.to_owned(), Value::table(fields.collect::<Result<Vec<_>, Invalid>>()?)))
    })?;
    let mut fields = declared(spec, "fields", &["copies", "name"])?;
    for (card, written) in &cards {
        let refuse = |message: String| Err(Invalid::new(message).under(card).under("cards"));
        if written
            .get("copies")
            .is_some_and(|copies| !copies.as_int().is_some_and(|copies| (0..=1000).contains(&copies)))
        {
            return refuse(tr!(
                "`copies` must be a whole number from 0 to 1000",
                "`copies` は 0〜1000 の整数にしてください"
            ));
        }
        for (field, _) in written.entries().filter(|(field, _)| *field != "copies") {
            if fields.iter().any(|known| known.name == field) {
                continue;
            }
            if let Some((lacking, _)) = cards.iter().find(|(_, other)| other.get(field).is_none()) {
                return refuse(tr!(
                    "it has `{field}` and `{lacking}` does not; check its spelling, or give a default as `fields = {{ {field} = ... }}`",
                    "このカードには `{field}` がありますが、`{lacking}` にはありません。つづりを確認するか、`fields = {{ {field} = ... }}` で既定値を決めてください"
                ));
            }
            fields.push(Param::required(field, widest(cards.iter().filter_map(|(_, card)| card.get(field))), ""));
        }
    }
    let typed = |(card, written): &(String, Value)| {
        let kind =
            |field: &str| fields.iter().find(|known| known.name == field).map_or(&Kind::Flag, |known| &known.kind);
        (
            card.clone(),
            Value::table(written.entries().map(|(field, value)| (field, as_kind(value.clone(), kind(field))))),
        )
    };
    let cards: Vec<_> = cards.iter().map(typed).collect();
    Ok(Param::deck(name, fields, cards, help))
}
