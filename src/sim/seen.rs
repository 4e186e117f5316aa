//! The teams, the tags' values and the counted cards that have occurred. A game need not declare them.

use std::collections::{BTreeMap, BTreeSet};

use lab_engine::{GameInfo, Name, Tag, TagId};
use lab_text::language::tr;

use super::{Group, Tally};

/// Values that a message about too many of them shows.
const EXAMPLES: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct SeenNames {
    teams: BTreeSet<Name>,
    values: BTreeMap<TagId, BTreeSet<Name>>,
    cards: BTreeSet<Name>,
}

impl SeenNames {
    pub const NOTHING: Self = Self { teams: BTreeSet::new(), values: BTreeMap::new(), cards: BTreeSet::new() };

    pub fn of(tally: &Tally) -> Self {
        let mut seen = Self::NOTHING;
        seen.note(tally);
        seen
    }

    pub fn note(&mut self, tally: &Tally) {
        for (group, _) in tally.wins.iter() {
            match group {
                Group::Team(team) => self.teams.insert(team),
                Group::Tag(tag, value) => self.values.entry(tag).or_default().insert(value),
                Group::Card(card) => self.cards.insert(card),
                _ => continue,
            };
        }
    }

    /// Notes cards that were there to be taken, whether or not anyone did.
    pub fn note_cards(&mut self, cards: &[Name]) {
        self.cards.extend(cards);
    }

    pub fn cards(&self) -> impl Iterator<Item = Name> {
        self.cards.iter().copied()
    }

    /// In the order that readers expect.
    pub fn teams(&self) -> Vec<Name> {
        in_natural_order(&self.teams)
    }

    /// In the order that readers expect.
    pub fn values(&self, tag: TagId) -> Vec<Name> {
        self.values.get(&tag).map(in_natural_order).unwrap_or_default()
    }

    /// The refusal names the tag, and says what to do.
    pub fn ensure_within_limits(&self, info: &GameInfo) -> Result<(), String> {
        let most = Tag::MOST_VALUES;
        if self.teams.len() > most {
            return Err(tr!(
                "the game has more than {most} names of teams, such as {}. Name a team by its role, not by its members",
                "チーム名が{most}種類を超えています（{} など）。チームには、メンバーではなく役割の名前を付けてください",
                examples(&self.teams)
            ));
        }
        for tag in info.tag_ids() {
            if let Some(values) = self.values.get(&tag).filter(|values| values.len() > most) {
                return Err(tr!(
                    "the tag \"{}\" has more than {most} values, such as {}, and {most} is the limit. Put them in fewer groups (score // 10, or \"low\" and \"high\"), or make it a metric",
                    "タグ \"{}\" の値が上限の{most}種類を超えています（{} など）。少ないグループにまとめる（score // 10 や、\"low\" と \"high\"）か、指標（metrics）にしてください",
                    info.tag(tag).name(),
                    examples(values)
                ));
            }
        }
        Ok(())
    }
}

fn in_natural_order(names: &BTreeSet<Name>) -> Vec<Name> {
    let mut names: Vec<Name> = names.iter().copied().collect();
    names.sort_by(Name::natural_order);
    names
}

fn examples(names: &BTreeSet<Name>) -> String {
    names.iter().take(EXAMPLES).map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
}
