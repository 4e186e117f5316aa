//! A script's `players`: a number, a range, or a list of counts.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use lab_engine::{Invalid, MAX_SEATS};
use lab_text::language::tr;
use mlua::Value as Luau;

use super::declared::Declared;

/// When the script does not say.
const USUAL_PLAYERS: usize = 2;

pub(crate) struct TableSizes {
    /// It has `usual`, and so is never empty.
    pub allowed: BTreeSet<usize>,
    pub usual: usize,
}

impl TableSizes {
    pub fn declared(game: &Declared<'_>) -> Result<Self, Invalid> {
        let Luau::Table(table) = game.get("players") else {
            let only = size(&game.get("players"))?.unwrap_or(USUAL_PLAYERS);
            return Self::new([only], None);
        };
        if table.raw_len() > 0 {
            return Err(no_sizes());
        }
        let spec = Declared::new(&table, &["min", "max", "counts", "default"])?;
        let least = size(&spec.get("min"))?;
        let most = size(&spec.get("max"))?;
        let usual = size(&spec.get("default"))?;
        match spec.get("counts") {
            Luau::Nil => {
                let least = least.unwrap_or(USUAL_PLAYERS);
                Self::new(least..=most.or(usual).unwrap_or(least), usual)
            }
            Luau::Table(counts) if least.is_none() && most.is_none() => {
                let mut allowed = Vec::new();
                for count in counts.sequence_values::<Luau>().flatten() {
                    allowed.extend(size(&count)?);
                }
                Self::new(allowed, usual)
            }
            _ => Err(no_sizes()),
        }
    }

    /// With no `usual` size, the largest is.
    fn new(allowed: impl IntoIterator<Item = usize>, usual: Option<usize>) -> Result<Self, Invalid> {
        let allowed: BTreeSet<usize> = allowed.into_iter().collect();
        let usual = usual.or(allowed.last().copied()).filter(|usual| allowed.contains(usual)).ok_or_else(no_sizes)?;
        Ok(Self { allowed, usual })
    }

    pub fn range(&self) -> RangeInclusive<usize> {
        *self.allowed.first().unwrap_or(&self.usual)..=*self.allowed.last().unwrap_or(&self.usual)
    }
}

fn size(value: &Luau) -> Result<Option<usize>, Invalid> {
    if value.is_nil() {
        return Ok(None);
    }
    let number = value.as_f64().or(value.as_i64().map(|int| int as f64));
    let count = number.filter(|count| count.fract() == 0.0 && (1.0..=MAX_SEATS as f64).contains(count));
    Ok(Some(count.ok_or_else(no_sizes)? as usize))
}

fn no_sizes() -> Invalid {
    Invalid::new(tr!("this is no range of players", "人数の指定として読めません")).help(tr!(
        "write a number from 1 to {MAX_SEATS}, {{ min = 2, max = 4, default = 4 }}, or {{ counts = {{ 2, 4 }}, default = 2 }}",
        "1〜{MAX_SEATS} の数か、{{ min = 2, max = 4, default = 4 }} または {{ counts = {{ 2, 4 }}, default = 2 }} の形で書いてください"
    ))
}
