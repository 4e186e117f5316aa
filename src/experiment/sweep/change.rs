//! How a variant's choices differ from the baseline's.

use indexmap::IndexSet;
use lab_engine::Value;

use super::point::Point;
use super::space::Space;
use crate::input::assign::Ranges;
use crate::input::keys::Path;
use crate::settings::resolved::{Resolved, packed_fields};

/// One setting. Each field of a packed parameter counts as one.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingChange {
    pub path: Path,
    /// `None` for a setting that is absent, as one of another kind of agent is.
    pub from: Option<Value>,
    pub to: Option<Value>,
}

impl Space {
    /// The paths of the choices, with a packed parameter as its fields.
    pub(crate) fn list_choices(&self) -> Vec<Path> {
        let mut choices = IndexSet::new();
        for path in self.axes.iter().filter(|axis| !axis.per).flat_map(|axis| &axis.paths) {
            let parameter = &path[..path.len().min(2)];
            let Some(fields) = packed_fields(self.game.info(), parameter) else {
                choices.insert(path.clone());
                continue;
            };
            let of_fields = fields.iter().map(|field| [parameter, &[field.group.clone(), field.name.clone()]].concat());
            choices.extend(of_fields.filter(|field| field.starts_with(path)));
        }
        // A paired axis may set it, but it is no choice even then.
        choices.into_iter().filter(|path| path[0] != "players").collect()
    }

    fn changed<'a>(&'a self, resolved: &'a Resolved) -> impl Iterator<Item = &'a Path> {
        self.choices.iter().filter(|path| !is_same(resolved.get(self.game.info(), path), self.present(path)))
    }

    pub(crate) fn count_changes(&self, resolved: &Resolved) -> usize {
        self.changed(resolved).count()
    }

    /// Of a playable point. A deck or an agent is given as the file names it.
    pub fn changes(&self, point: &Point) -> Vec<SettingChange> {
        let Ok(resolved) = self.resolve(point, None, Ranges::Checked) else { return Vec::new() };
        let spelt = |value: Option<Value>, point: &Point, path: &Path| match value {
            Some(Value::Table(_)) => self.spelling(point, path),
            plain => plain,
        };
        let change = |path: &Path| SettingChange {
            path: path.clone(),
            from: spelt(self.present(path), &self.as_written(), path),
            to: spelt(resolved.get(self.game.info(), path), point, path),
        };
        self.changed(&resolved).map(change).collect()
    }
}

/// Before it is checked, a setting that takes decimals may hold a whole number.
fn is_same(a: Option<Value>, b: Option<Value>) -> bool {
    match (a, b) {
        (Some(Value::Int(whole)), Some(Value::Number(number))) => whole as f64 == number,
        (a, b) => a == b,
    }
}
