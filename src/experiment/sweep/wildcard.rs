//! `*` in the path of an axis, which makes an axis of each setting that matches.

use indexmap::IndexSet;
use lab_engine::{Value, suggest};
use lab_text::language::tr;

use super::axis_spec::{AxisForm, AxisSpec};
use super::group;
use super::space::Space;
use crate::input::document::TomlNode;
use crate::input::keys::{Path, Pattern};
use crate::input::source::InputError;
use crate::limits;
use crate::settings::resolved::packed_fields;

/// The lab adds these to every card or agent, so a designer who writes `*` does not mean them.
const ADDED_BY_THE_LAB: [&str; 3] = ["copies", "blunder", "kind"];

/// An axis for each setting that `axis` matches. One of `all` that is written out takes the place of its match.
pub(crate) fn expand(axis: &AxisSpec, all: &[AxisSpec], base: &Space) -> Result<Vec<AxisSpec>, InputError> {
    if !has_wildcard(axis, base) {
        let mut idle = ["except", "where", "together"].into_iter().filter(|_| axis.form() == AxisForm::Range);
        return match idle.find_map(|key| Some((key, axis.node.get(key)?))) {
            Some((key, node)) => Err(node.span.error(tr!(
                "`{key}` is about what a `*` matches, and this path has none",
                "`{key}` は `*` に当てはまるものについての指定ですが、このパスには `*` がありません"
            ))),
            None => Ok(vec![axis.clone()]),
        };
    }
    let of_path = |path: Path| {
        let keys = path.into_iter().zip(&axis.keys).map(|(key, (_, span))| (key, span.clone()));
        AxisSpec::new(keys.collect(), &axis.node)
    };
    Ok(matches(axis, base)?
        .into_iter()
        .map(of_path)
        .filter(|one| all.iter().all(|other| other.name != one.name))
        .collect())
}

/// A card may have a star in its name.
fn has_wildcard(axis: &AxisSpec, base: &Space) -> bool {
    let path = axis.path();
    let is_pattern = |at: usize| path[at].contains('*') && !keys_under(base, &path[..at]).contains(&path[at]);
    (1..path.len()).any(is_pattern)
}

fn keys_under(base: &Space, path: &[String]) -> IndexSet<String> {
    let info = base.game.info();
    match (packed_fields(info, &path[..path.len().min(2)]), path) {
        (Some(fields), [_, _]) => fields.iter().map(|field| field.group.clone()).collect(),
        (Some(fields), [_, _, group]) => {
            fields.iter().filter(|field| field.group == *group).map(|field| field.name.clone()).collect()
        }
        _ => base.present(path).iter().flat_map(Value::entries).map(|(key, _)| key.to_owned()).collect(),
    }
}

fn matches(axis: &AxisSpec, base: &Space) -> Result<Vec<Path>, InputError> {
    let name = &axis.name;
    let mut paths: Vec<Path> = vec![vec![axis.keys[0].0.clone()]];
    for (wanted, span) in &axis.keys[1..] {
        let pattern = Pattern::new(wanted);
        let is_wanted = |key: &str| key == wanted || pattern.matches(key) && !ADDED_BY_THE_LAB.contains(&key);
        let mut known = IndexSet::new();
        for path in std::mem::take(&mut paths) {
            for key in keys_under(base, &path) {
                paths.extend(is_wanted(&key).then(|| [path.as_slice(), std::slice::from_ref(&key)].concat()));
                known.insert(key);
            }
        }
        if paths.is_empty() {
            return Err(span
                .error(tr!(
                    "`{name}` matches nothing: there is no `{wanted}` here",
                    "`{name}` に当てはまる設定がありません。ここに `{wanted}` はありません"
                ))
                .help(suggest(wanted, known)));
        }
    }
    paths.retain(|path| base.present(path).is_some_and(|value| can_take(axis.form(), &value)));
    if paths.is_empty() {
        let error = axis.node.span.error(tr!(
            "`{name}` matches nothing that can take these values",
            "`{name}` に当てはまる設定の中に、これらの値にできるものがありません"
        ));
        return Err(error.help(tr!(
            "end the path in one setting, as in rules.cards.\"*\".cost. A range needs a number",
            "rules.cards.\"*\".cost のように、パスの最後を1つの設定にしてください。範囲を使えるのは数の設定だけです"
        )));
    }
    leave_out(axis.node.items("except")?, &mut paths)?;
    if let Some(condition) = axis.node.get("where") {
        group::keep_where(condition, &mut paths, base)?;
    }
    if paths.len() > limits::AXES && !axis.moves_together()? {
        let error = axis.node.span.error(tr!(
            "`{}` matches {} settings",
            "`{}` に当てはまる設定が{}個あります",
            axis.name,
            paths.len()
        ));
        return Err(error.help(tr!(
            "the limit is {}: narrow it, as in \"fire_*\"",
            "上限は{}個です。\"fire_*\" のように絞り込んでください",
            limits::AXES
        )));
    }
    Ok(paths)
}

fn can_take(form: AxisForm, present: &Value) -> bool {
    match form {
        AxisForm::Range => present.as_number().is_some(),
        AxisForm::List => !matches!(present, Value::Table(_)),
        AxisForm::Choose | AxisForm::Reorder => matches!(present, Value::List(_)),
    }
}

fn leave_out(names: &[TomlNode], paths: &mut Vec<Path>) -> Result<(), InputError> {
    let known: IndexSet<String> = paths.iter().flat_map(|path| path[1..].to_vec()).collect();
    for node in names {
        let name = node.text("except")?;
        if !known.contains(name) {
            let error = node.span.error(tr!(
                "`except` names `{name}`, which the `*` does not match",
                "`except` の `{name}` は、`*` に当てはまるものの中にありません"
            ));
            return Err(error.help(suggest(name, &known)));
        }
        paths.retain(|path| path[1..].iter().all(|key| key != name));
        if paths.is_empty() {
            return Err(node
                .span
                .error(tr!("`except` leaves nothing to sweep", "`except` で除くと、変える設定が1つも残りません")));
        }
    }
    Ok(())
}
