//! A sheet's mistakes are reported together, so that one round of corrections will do.

use std::collections::BTreeMap;

use lab_engine::Invalid;
use lab_sheet::SheetRow;
use lab_text::language::tr;
use lab_text::words::grouped;

const MOST_LISTED: usize = 10;

#[derive(Default)]
pub(crate) struct BadRows {
    /// The topmost, by their numbers.
    listed: BTreeMap<usize, Invalid>,
    unlisted: u64,
}

impl BadRows {
    /// What was read from the row, unless it was refused.
    pub fn note<T>(&mut self, row: &SheetRow, read: Result<T, Invalid>) -> Option<T> {
        let invalid = match read {
            Ok(value) => return Some(value),
            Err(invalid) => invalid,
        };
        self.listed.insert(row.number(), invalid);
        if self.listed.len() > MOST_LISTED {
            self.listed.pop_last();
            self.unlisted += 1;
        }
        None
    }

    pub fn ensure_none(&self) -> Result<(), Invalid> {
        match self.listed.values().next() {
            None => Ok(()),
            Some(only) if self.listed.len() == 1 => Err(only.clone()),
            Some(_) => Err(self.together()),
        }
    }

    fn together(&self) -> Invalid {
        let count = grouped(self.listed.len() as u64 + self.unlisted);
        let mut lines = vec![tr!("{count} rows cannot be read", "読めない行が{count}行あります")];
        let mut last_help = None;
        for invalid in self.listed.values() {
            lines.push(invalid.message.clone());
            // A run of like mistakes needs its advice only once.
            if let Some(help) = invalid.help.as_ref().filter(|&help| last_help.replace(help) != Some(help)) {
                lines.extend(help.lines().map(|line| format!("  {line}")));
            }
        }
        if self.unlisted > 0 {
            lines.push(tr!("and {} more", "ほか{}行", grouped(self.unlisted)));
        }
        let help = tr!("correct them, then run the same command", "修正してから、同じコマンドを実行してください");
        Invalid::new(lines.join("\n")).help(help)
    }
}
