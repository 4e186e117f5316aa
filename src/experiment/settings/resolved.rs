//! The value of every setting, once all layers are applied.

use std::sync::Arc;

use lab_engine::{Field, GameInfo, Kind, Value};

use super::agents::ResolvedAgents;
use crate::input::keys::ROOTS;

#[derive(Clone, Debug)]
pub(crate) struct Resolved {
    /// Out of range only while `where` is being tested.
    pub players: i64,
    pub rules: Value,
    pub agents: Arc<ResolvedAgents>,
}

impl Resolved {
    /// Everything as one table, shaped like the file.
    pub fn to_value(&self) -> Value {
        Value::table(ROOTS.into_iter().filter_map(|root| Some((root, self.section(root)?))))
    }

    fn section(&self, root: &str) -> Option<Value> {
        match root {
            "players" => Some(self.players.into()),
            "rules" => Some(self.rules.clone()),
            "agents" => Some(self.agents.settings.clone()),
            "table" => Some(self.agents.table()),
            _ => None,
        }
    }

    fn stored_at(&self, path: &[String]) -> Option<Value> {
        let (root, keys) = path.split_first()?;
        keys.iter().try_fold(&self.section(root)?, |value, key| value.get(key)).cloned()
    }

    /// The value at a path, which may end in a field of a packed parameter.
    pub fn get(&self, info: &GameInfo, path: &[String]) -> Option<Value> {
        self.stored_at(path).or_else(|| {
            let (packed, [group, name]) = path.split_last_chunk()?;
            let fields = packed_fields(info, packed)?;
            let bit = fields.iter().position(|field| field.group == *group && field.name == *name)?;
            Some((self.stored_at(packed)?.as_int()? >> bit & 1).into())
        })
    }
}

/// The fields of the parameter at `path`, if it is a packed one.
pub fn packed_fields<'a, S: AsRef<str>>(info: &'a GameInfo, path: &[S]) -> Option<&'a [Field]> {
    if let Kind::Packed(fields) = rule_at(info, path)? { Some(fields) } else { None }
}

pub fn is_deck(info: &GameInfo, path: &[String]) -> bool {
    matches!(rule_at(info, path), Some(Kind::Deck(_)))
}

fn rule_at<'a, S: AsRef<str>>(info: &'a GameInfo, path: &[S]) -> Option<&'a Kind> {
    let [root, name] = path else { return None };
    info.params.iter().find(|param| root.as_ref() == "rules" && param.name == name.as_ref()).map(|param| &param.kind)
}
