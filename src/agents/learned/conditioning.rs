//! What the policy is conditioned on for a whole game: the rules that its training varied, and its bans.

use indexmap::IndexSet;
use lab_engine::{GameInfo, Kind, Settings, Value};

use super::layout::InputLayout;
use super::numeric::NumericEncoding;
use super::rows::WeightedRow;
use super::rule_input::{RuleEncoding, RuleInput};
use super::slot::ItemId;

#[derive(Clone, Default)]
pub struct Conditioning {
    pub(super) rows: Vec<WeightedRow>,
    /// By item.
    pub(super) of_items: Vec<ItemConditioning>,
    pub(super) has_bans: bool,
}

#[derive(Clone, Default)]
pub(super) struct ItemConditioning {
    pub is_banned: bool,
    /// The card's own settings, for the moves that name it.
    pub rows: Vec<WeightedRow>,
}

fn under<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    value.get(key).or_else(|| value.items().get(key.parse::<usize>().ok()?))
}

impl InputLayout {
    /// Adds an input for whatever differs among these rules.
    pub fn add_rule_inputs(&mut self, info: &GameInfo, variants: &[&Settings]) {
        for param in &info.params {
            let values: Vec<Option<&Value>> = variants.iter().map(|rules| rules.0.get(&param.name)).collect();
            let path = [param.name.clone()];
            match &param.kind {
                Kind::Packed(fields) => {
                    let is_on = |value: &Option<&Value>, bit| value.and_then(Value::as_int).unwrap_or(0) >> bit & 1;
                    let varies = |&bit: &u32| values.iter().any(|value| is_on(value, bit) != is_on(&values[0], bit));
                    (0..fields.len() as u32)
                        .filter(varies)
                        .for_each(|bit| self.add_rule_input(&path, RuleEncoding::Bit(bit)));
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
            if matches!(value, Value::Bool(_) | Value::Text(_)) && !choices.contains(&value) {
                choices.push(value);
            }
        }
        if !numbers.is_empty() {
            self.add_rule_input(path, RuleEncoding::Numeric(NumericEncoding::of(numbers, 0)));
        }
        choices.into_iter().for_each(|choice| self.add_rule_input(path, RuleEncoding::Equals(choice.clone())));
        for key in keys {
            let inner: Vec<_> = values.iter().map(|value| under((*value)?, &key)).collect();
            self.add_differences(&[path, &[key]].concat(), &inner);
        }
    }

    fn add_rule_input(&mut self, path: &[String], encoding: RuleEncoding) {
        let is_same = |known: &RuleInput| match (&known.encoding, &encoding) {
            (RuleEncoding::Numeric(_), RuleEncoding::Numeric(_)) => true,
            (RuleEncoding::Equals(a), RuleEncoding::Equals(b)) => a == b,
            (RuleEncoding::Bit(a), RuleEncoding::Bit(b)) => a == b,
            _ => false,
        };
        // A saved player may have it already.
        if self.settings.iter().any(|known| known.path == path && is_same(known)) {
            return;
        }
        let first_row = self.add_rows(encoding.rows());
        self.settings.push(RuleInput { path: path.to_vec(), first_row, encoding });
    }

    /// For a player with no ban.
    pub fn conditioning(&self, rules: &Settings) -> Conditioning {
        let mut conditioning =
            Conditioning { of_items: vec![ItemConditioning::default(); self.items.len()], ..Conditioning::default() };
        for RuleInput { path, first_row, encoding } in &self.settings {
            let Some(value) = path.iter().try_fold(&rules.0, |value, key| under(value, key)) else { continue };
            let is_on = match (encoding, value.as_number()) {
                (RuleEncoding::Numeric(numeric), Some(number)) => {
                    numeric.encode(number as f32, first_row + 1, 0, 1.0, &mut conditioning.rows);
                    let of_card = WeightedRow { row: *first_row, value: numeric.standardised(number as f32) };
                    for item in path.iter().filter_map(|key| self.item_named(key)) {
                        conditioning.of_items[item.0].rows.push(of_card);
                    }
                    false
                }
                (RuleEncoding::Equals(choice), _) => value == choice,
                (RuleEncoding::Bit(bit), _) => {
                    value.as_int().and_then(|bits| bits.checked_shr(*bit)).unwrap_or(0) & 1 == 1
                }
                (RuleEncoding::Numeric(_), None) => false,
            };
            conditioning.rows.extend(is_on.then_some(WeightedRow::on(*first_row)));
        }
        conditioning
    }
}

impl Conditioning {
    /// The same, for a player that must never choose these while it has another move.
    pub fn with_bans(&self, layout: &InputLayout, items: impl IntoIterator<Item = ItemId>) -> Self {
        let mut conditioning = self.clone();
        for item in items {
            if !std::mem::replace(&mut conditioning.of_items[item.0].is_banned, true) {
                conditioning.rows.push(WeightedRow::on(layout.items[item.0].row));
                conditioning.has_bans = true;
            }
        }
        conditioning
    }
}
