//! A case's settings and the changes to them, in a rulebook's words.

use lab_engine::Value;
use lab_text::language::{sentence_for, tr};

use super::manifest::{AxisInfo, AxisKind, CaseInfo, ChangeInfo};
use crate::setting::{Setting, SettingKind};

/// What the other good variants say of a change.
#[derive(Clone, Copy, PartialEq)]
pub enum Necessity {
    /// They all move the setting the same way, to meet a goal of balance.
    Needed,
    Unknown,
}

impl CaseInfo {
    fn setting<'a>(&self, path: &'a [String]) -> Setting<'a> {
        Setting::new(path, path.len() == 4 && self.present(&path[..2]).is_some_and(|rule| rule.as_int().is_some()))
    }

    /// What a sentence calls the setting at a path with dots.
    pub fn path_words(&self, path: &str) -> String {
        self.setting(&path.split('.').map(str::to_owned).collect::<Vec<_>>()).words()
    }

    /// What to change, in a rulebook's words: "Fox: health 20 to 26". Switches that one seat gains are said together.
    pub fn change_words(&self, changes: &[ChangeInfo], need: impl Fn(&ChangeInfo) -> Necessity) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        let mut last_subject = None;
        // A setting that the new kind of agent lacks needs no changing.
        for change in changes.iter().filter(|change| change.to.is_some()) {
            let setting = self.setting(&change.path);
            let words = self.one_change(&setting, change, need(change));
            let owner = setting.owner().filter(|_| setting.kind == SettingKind::Switch);
            let subject = owner.map(|owner| tr!("{owner} ", "{owner}は"));
            let rest = subject.as_ref().and_then(|subject| words.strip_prefix(subject));
            match (rest, lines.last_mut()) {
                (Some(rest), Some(line)) if last_subject == subject => *line += &tr!(" and {rest}", "。さらに{rest}"),
                _ => lines.push(words.clone()),
            }
            last_subject = rest.is_some().then_some(subject).flatten();
        }
        lines
    }

    fn one_change(&self, setting: &Setting<'_>, ChangeInfo { from, to, .. }: &ChangeInfo, need: Necessity) -> String {
        let repriced = setting.repricing(from.as_ref(), to.as_ref()).filter(|_| need == Necessity::Needed);
        let own = || setting.in_sentence(&self.sentence(setting)?, from.as_ref()?, to.as_ref()?);
        repriced.or_else(own).unwrap_or_else(|| setting.changing(from.as_ref(), to.as_ref()))
    }

    /// "hero: stay once your numbers add up to 27", for the baseline's value along an axis of one setting.
    pub fn present_words(&self, axis: &AxisInfo) -> Option<String> {
        let setting = axis.setting();
        let value = self.present(&axis.path).filter(|_| matches!(axis.kind, AxisKind::Setting { .. }))?;
        let sentence = self.sentence(&setting).filter(|sentence| sentence.contains("{value}"));
        Some(sentence.map_or_else(|| setting.being(Some(value)), |sentence| setting.filling(&sentence, value)))
    }

    /// How one of the `swept_agents` plays: the game's sentence for its kind, or else its priority list.
    pub fn rule_of(&self, agent: &str) -> Option<String> {
        let settings = self.swept_agents.get(agent)?;
        let list = || Some(settings.get("list")?.items().iter().map(Value::words).collect::<Vec<_>>().join("; "));
        let Some(sentence) = sentence_for(&format!("{}.kind", settings.get("kind")?.words())) else { return list() };
        Some(
            settings
                .entries()
                .fold(sentence, |sentence, (name, value)| sentence.replace(&format!("{{{name}}}"), &value.words())),
        )
    }

    /// The game's own sentence for a setting.
    fn sentence(&self, setting: &Setting<'_>) -> Option<String> {
        sentence_for(&match setting.path {
            [root, agent, name] if root == "agents" && name != "kind" => {
                format!("{}.{name}", self.present(&[root.clone(), agent.clone(), "kind".to_owned()])?.words())
            }
            [root, rule] if root == "rules" => rule.clone(),
            [root, rule, _, field] if root == "rules" => format!("{rule}.{field}"),
            _ => return None,
        })
    }
}
