//! Swept values in the game's words.

use indexmap::{IndexMap, IndexSet};

use super::layers::Resolved;
use super::sweep::Axis;
use crate::engine::{Field, GameInfo, Kind};

/// The fields of the parameter at `path`, if it is a packed one.
pub(crate) fn packed_fields<'a, S: AsRef<str>>(info: &'a GameInfo, path: &[S]) -> Option<&'a [Field]> {
    if let Kind::Packed(fields) = rule_at(info, path)? { Some(fields) } else { None }
}

pub(crate) fn is_deck(info: &GameInfo, path: &[String]) -> bool {
    matches!(rule_at(info, path), Some(Kind::Deck(_)))
}

fn rule_at<'a, S: AsRef<str>>(info: &'a GameInfo, path: &[S]) -> Option<&'a Kind> {
    let [root, name] = path else { return None };
    info.params.iter().find(|param| root.as_ref() == "rules" && param.name == name.as_ref()).map(|param| &param.kind)
}

/// Describes a variant by some axes, each with the name of its value if it is a paired one.
pub(super) fn label<'a>(
    info: &GameInfo,
    resolved: &Resolved,
    axes: impl Iterator<Item = (&'a Axis, Option<&'a str>)>,
) -> String {
    let words = |(axis, option): (&Axis, Option<&str>)| {
        if axis.is_paired() {
            return format!("{} = {}", axis.name, option.unwrap_or("as written"));
        }
        let path = &axis.paths[0];
        let param = &path[..path.len().min(2)];
        if let Some(fields) = packed_fields(info, param) {
            let packed = resolved.get(info, param).and_then(|value| value.as_int());
            return packed_words(&param[1], fields, packed.unwrap_or(0));
        }
        let value = match resolved.get(info, path) {
            Some(_) if is_deck(info, path) => option.unwrap_or("as written").to_owned(),
            value => value.map_or("none".to_owned(), |value| value.words()),
        };
        if axis.name == "players" {
            players_words(resolved.setup.players)
        } else {
            format!("{} = {value}", axis.words())
        }
    };
    axes.map(words).collect::<IndexSet<_>>().into_iter().collect::<Vec<_>>().join("; ")
}

pub(super) fn players_words(players: usize) -> String {
    crate::words::counted(players as u64, "player")
}

impl Axis {
    /// The name without the parts that say nothing: "hero threshold" for `agents.hero.threshold`.
    pub fn words(&self) -> String {
        match self.paths.as_slice() {
            [path] if !self.is_paired() && path.len() > 1 => {
                path[1..].iter().filter(|key| *key != "vars").cloned().collect::<Vec<_>>().join(" ")
            }
            _ => self.name.clone(),
        }
    }
}

fn packed_words(name: &str, fields: &[Field], packed: i64) -> String {
    let mut groups: IndexMap<String, Vec<&str>> = IndexMap::new();
    for (_, field) in fields.iter().enumerate().filter(|(bit, _)| packed >> bit & 1 == 1) {
        groups.entry(field.group_words()).or_default().push(&field.name);
    }
    if groups.is_empty() {
        return format!("no {name}");
    }
    groups.iter().map(|(group, names)| format!("{group}: {}", names.join(" + "))).collect::<Vec<_>>().join("; ")
}
