//! Groups of cards in a sweep: `where` picks them by their fields, and `together` moves them as one axis.

use indexmap::IndexSet;
use lab_engine::{Invalid, Value, suggest};
use lab_expr::{Expr, Meaning, Texts, text_code};
use lab_text::language::tr;
use lab_text::words::either;
use rust_decimal::Decimal;

use super::axis::{Axis, Level, Levels, Steps};
use super::axis_spec::AxisSpec;
use super::range;
use super::space::Space;
use crate::input::document::TomlNode;
use crate::input::keys::Path;
use crate::input::source::InputError;
use crate::settings::patch::PatchCompiler;
use crate::settings::resolved::is_deck;

/// Each level is a patch of every card.
const MOST_LEVELS: u64 = 1000;
const MOST_VALUES_NAMED: usize = 12;

/// Keeps the paths whose card meets the `condition`.
pub(crate) fn keep_where(condition: &TomlNode, paths: &mut Vec<Path>, base: &Space) -> Result<(), InputError> {
    let text = condition.text("where")?;
    let card_of = |path: &Path| {
        path.get(..3).filter(|_| is_deck(base.game.info(), &path[..2])).and_then(|card| base.present(card))
    };
    let Some(cards) = paths.iter().map(card_of).collect::<Option<Vec<Value>>>() else {
        let error = condition.span.error(tr!(
            "this `where` picks cards, but the path is not of cards",
            "この `where` はカードを選ぶ指定ですが、パスがカードのものではありません"
        ));
        return Err(error.help(tr!(
            "write a path such as rules.cards.\"*\".cost. To rule out variants, put `where` under [search]",
            "rules.cards.\"*\".cost のようなパスにしてください。案を除外するなら、`where` は [search] の下に書きます"
        )));
    };
    let fields: IndexSet<&str> = cards.iter().flat_map(Value::entries).map(|(field, _)| field).collect();
    let values = |field: &str| cards.iter().filter_map(|card| card.get(field)).cloned().collect::<Vec<Value>>();
    let mut field_named = |name: &str| {
        let own = base.game.info().in_own_words(name);
        let unknown = || {
            Invalid::new(tr!("no card has a field `{name}`", "`{name}` という項目を持つカードはありません")).help(tr!(
                "{}. Text goes in single quotes: '{name}'",
                "{}\n文字列は '{name}' のように ' で囲みます",
                suggest(name, &fields)
            ))
        };
        fields.contains(own).then(|| Meaning::Variable(own.to_owned())).ok_or_else(unknown)
    };
    let expr = Expr::<String>::parse(text, &mut field_named).map_err(|invalid| condition.span.refuse(invalid))?;
    let texts = |field: &String| {
        let values: IndexSet<String> = values(field).iter().filter_map(Value::as_text).map(str::to_owned).collect();
        Texts { name: field.clone(), values: values.into_iter().collect() }
    };
    expr.check_texts(text, &texts).map_err(|invalid| condition.span.refuse(invalid))?;

    let mut meets = cards
        .iter()
        .map(|card| expr.eval(&|field| card.get(field).map_or(0.0, as_number)).is_ok_and(|result| result != 0.0));
    paths.retain(|_| meets.next() == Some(true));
    if !paths.is_empty() {
        return Ok(());
    }
    let has = |field: &String| {
        let mut values = values(field);
        values.sort_by(|a, b| as_number(a).total_cmp(&as_number(b)));
        let words: Vec<String> = values.iter().map(Value::words).collect::<IndexSet<_>>().into_iter().collect();
        match &words[..] {
            [least, .., most] if words.len() > MOST_VALUES_NAMED => {
                tr!("`{field}` runs from {least} to {most}", "`{field}` は {least}〜{most} です")
            }
            _ => tr!("`{field}` is {}", "`{field}` は {} です", either(&words)),
        }
    };
    let help: IndexSet<String> = expr.variables().into_iter().map(has).collect();
    let error = condition.span.error(tr!("`where` picks no card", "`where` の条件に合うカードが1枚もありません"));
    Err(error.help(help.into_iter().collect::<Vec<_>>().join(&tr!("; ", "。"))))
}

/// A list counts as its length.
fn as_number(value: &Value) -> f64 {
    match value {
        Value::Bool(flag) => f64::from(*flag),
        Value::Text(text) => text_code(text),
        other => other.as_number().unwrap_or(other.items().len() as f64),
    }
}

/// One axis that moves all of `members`. With `by`, each moves as far from its own value, or to the end of its range.
pub(crate) fn together(
    whole: &AxisSpec,
    members: &[AxisSpec],
    base: &Space,
    compiler: &mut PatchCompiler,
    warnings: &mut Vec<String>,
) -> Result<Axis, InputError> {
    let is_relative = whole.node.get("by").is_some();
    let mut ranges = Vec::new();
    for member in members {
        let origin = if is_relative { range::present(member, base).unwrap_or_default() } else { Decimal::ZERO };
        let own = range::steps(member, base, compiler, warnings)?;
        ranges.push(MemberRange { member, origin, steps: Steps { from: own.from - origin, ..own } });
    }
    let least = ranges.iter().map(|own| own.steps.from).min().unwrap_or_default();
    let most = ranges.iter().map(MemberRange::last).max().unwrap_or_default();
    let step = ranges[0].steps.step;
    let steps = Steps { from: least, step, count: range::steps_within(&whole.node, most - least, step)? + 1 };
    if steps.count > MOST_LEVELS {
        let error = whole.node.span.error(tr!(
            "with `together`, a range can have {MOST_LEVELS} values at most",
            "`together` の範囲に使える値は{MOST_LEVELS}個までです"
        ));
        return Err(error.help(tr!("use a larger step", "`step` を大きくしてください")));
    }
    let mut levels = Vec::new();
    for level in 0..steps.count {
        let mut layer = TomlNode::empty_table(&whole.node.span);
        ranges.iter().for_each(|own| layer.merge(&own.at(steps.exact(level))));
        levels.push(Level {
            name: Some(steps.value(level)),
            patch: compiler.patch(&layer)?,
            span: whole.node.span.clone(),
        });
    }
    let paths = members.iter().map(AxisSpec::path).collect();
    Ok(Axis {
        name: name_of(whole, is_relative),
        paths,
        per: false,
        span: whole.node.span.clone(),
        levels: Levels::Paired(levels),
    })
}

/// The steps that one member can take, counted from `origin`.
struct MemberRange<'a> {
    member: &'a AxisSpec,
    origin: Decimal,
    steps: Steps,
}

impl MemberRange<'_> {
    fn last(&self) -> Decimal {
        self.steps.exact(self.steps.count - 1)
    }

    fn at(&self, number: Decimal) -> TomlNode {
        let value = Steps { from: self.origin + number.clamp(self.steps.from, self.last()), ..self.steps }.value(0);
        TomlNode::of_value(&value, &self.member.node.span).nested(&self.member.keys)
    }
}

/// "change in cost where level == 3". It names a column, and so is in no reader's language.
fn name_of(whole: &AxisSpec, is_relative: bool) -> String {
    let path = whole.path();
    let condition = whole.node.get("where").and_then(TomlNode::scalar).and_then(Value::as_text);
    let group = match (condition, &path[..]) {
        (Some(condition), [_, _, card, field]) if card == "*" => format!("{field} where {condition}"),
        (Some(condition), _) => format!("{} where {condition}", path[1..].join(" ")),
        (None, _) => path[1..].join(" "),
    };
    if is_relative { format!("change in {group}") } else { group }
}
