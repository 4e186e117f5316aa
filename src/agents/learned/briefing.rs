//! What a player is told before a game: the settings that its training varied, and what it must do without.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::layout::{ItemId, Layout};
use super::prompt::Input;
use super::scale::Scale;
use lab_engine::{GameInfo, Kind, Settings, Value};

/// The most values of one setting that are told apart, unless they are numbers.
const MOST_CHOICES: usize = 64;

/// A rule that differs among the variants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Setting {
    /// Keys from the rules down. That of a list's item is its place, from 0.
    path: Vec<String>,
    first_row: u32,
    form: SettingForm,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SettingForm {
    /// It has one more row than its scale, for the moves that name the card that it is of.
    Amount(Scale),
    Equals(Value),
    /// Of a packed parameter.
    Bit(u32),
}

#[derive(Clone, Default)]
pub struct Briefing {
    pub(super) inputs: Vec<Input>,
    /// By item.
    pub(super) of_items: Vec<ItemBriefing>,
    pub(super) has_bans: bool,
}

#[derive(Clone, Default)]
pub(super) struct ItemBriefing {
    pub is_banned: bool,
    /// The card's own settings, for the moves that name it.
    pub inputs: Vec<Input>,
}

fn under<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    value.get(key).or_else(|| value.items().get(key.parse::<usize>().ok()?))
}

impl SettingForm {
    fn rows(&self) -> u32 {
        if let Self::Amount(scale) = self { scale.rows().saturating_add(1) } else { 1 }
    }
}

impl Setting {
    pub fn is_sound(&self, rows: u32) -> bool {
        self.first_row.saturating_add(self.form.rows()) <= rows
            && !matches!(&self.form, SettingForm::Amount(scale) if !scale.is_sound())
    }
}

impl Layout {
    /// Has the player told of whatever differs among these rules.
    pub fn add_settings(&mut self, info: &GameInfo, variants: &[&Settings]) {
        for param in &info.params {
            let values: Vec<Option<&Value>> = variants.iter().map(|rules| rules.0.get(&param.name)).collect();
            let path = [param.name.clone()];
            match &param.kind {
                Kind::Packed(fields) => {
                    let is_on = |value: &Option<&Value>, bit| value.and_then(Value::as_int).unwrap_or(0) >> bit & 1;
                    let varies = |&bit: &u32| values.iter().any(|value| is_on(value, bit) != is_on(&values[0], bit));
                    (0..fields.len() as u32)
                        .filter(varies)
                        .for_each(|bit| self.add_setting(&path, SettingForm::Bit(bit)));
                }
                _ => self.add_differences(&path, &values),
            }
        }
    }

    fn add_differences(&mut self, path: &[String], values: &[Option<&Value>]) {
        if values.iter().all(|value| *value == values[0]) {
            return;
        }
        let mut keys = IndexSet::new();
        let mut numbers = Vec::new();
        let mut choices = Vec::new();
        for &value in values.iter().flatten() {
            keys.extend(value.entries().map(|(key, _)| key.to_owned()));
            keys.extend((0..value.items().len()).map(|place| place.to_string()));
            numbers.extend(value.as_number().map(|number| number.clamp(-1e15, 1e15) as f32));
            if matches!(value, Value::Bool(_) | Value::Text(_))
                && !choices.contains(&value)
                && choices.len() < MOST_CHOICES
            {
                choices.push(value);
            }
        }
        if !numbers.is_empty() {
            self.add_setting(path, SettingForm::Amount(Scale::of(numbers, 0)));
        }
        choices.into_iter().for_each(|choice| self.add_setting(path, SettingForm::Equals(choice.clone())));
        for key in keys {
            let inner: Vec<_> = values.iter().map(|value| under((*value)?, &key)).collect();
            self.add_differences(&[path, &[key]].concat(), &inner);
        }
    }

    fn add_setting(&mut self, path: &[String], form: SettingForm) {
        let first_row = self.add_rows(form.rows());
        self.settings.extend(first_row.map(|first_row| Setting { path: path.to_vec(), first_row, form }));
    }

    /// For a player with no ban.
    pub fn briefing(&self, rules: &Settings) -> Briefing {
        let mut briefing =
            Briefing { of_items: vec![ItemBriefing::default(); self.items.len()], ..Briefing::default() };
        for Setting { path, first_row, form } in &self.settings {
            let Some(value) = path.iter().try_fold(&rules.0, |value, key| under(value, key)) else { continue };
            let is_on = match (form, value.as_number()) {
                (SettingForm::Amount(scale), Some(number)) => {
                    scale.spread(number as f32, first_row + 1, 0, &mut briefing.inputs);
                    let of_card = Input { row: *first_row, value: scale.standardised(number as f32) };
                    for item in path.iter().filter_map(|key| self.item_named(key)) {
                        briefing.of_items[item.0].inputs.push(of_card);
                    }
                    false
                }
                (SettingForm::Equals(choice), _) => value == choice,
                (SettingForm::Bit(bit), _) => {
                    value.as_int().and_then(|bits| bits.checked_shr(*bit)).unwrap_or(0) & 1 == 1
                }
                (SettingForm::Amount(_), None) => false,
            };
            briefing.inputs.extend(is_on.then_some(Input::on(*first_row)));
        }
        briefing
    }
}

impl Briefing {
    /// The same, for a player that must never choose these while it has another move.
    pub fn banning(&self, layout: &Layout, items: impl IntoIterator<Item = ItemId>) -> Self {
        let mut briefing = self.clone();
        for item in items {
            if !std::mem::replace(&mut briefing.of_items[item.0].is_banned, true) {
                briefing.inputs.push(Input::on(layout.items[item.0].row));
                briefing.has_bans = true;
            }
        }
        briefing
    }
}
