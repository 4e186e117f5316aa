//! The topics of the design report, and their alarms.

use lab_study::CardAlarm;
use lab_text::language::tr;

use super::finding::Finding;
use super::studied::{Contestants, StudiedVariant};
use super::{cards, challenge, flow, options, strategy};
use crate::passage::{Detail, Passage};
use crate::view::View;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Topic {
    Cards,
    Challenge,
    Length,
    Runaway,
    Actions,
    Strategy,
    Skill,
    Components,
    Replays,
}

impl Topic {
    pub const ALL: [Self; 9] = [
        Self::Cards,
        Self::Challenge,
        Self::Length,
        Self::Runaway,
        Self::Actions,
        Self::Strategy,
        Self::Skill,
        Self::Components,
        Self::Replays,
    ];

    pub fn finding(self, of: &StudiedVariant<'_>) -> Option<Finding> {
        match self {
            Self::Challenge => challenge::finding(of),

            Self::Length => flow::length(of),
            Self::Runaway => flow::runaway(of),
            Self::Actions => options::actions(of),
            Self::Cards => cards::finding(of),
            Self::Strategy => strategy::dominance(of),
            Self::Skill => strategy::skill(of),
            Self::Components => options::components(of),
            Self::Replays => flow::replays(of),
        }
    }

    pub fn title(self, who: Contestants) -> String {
        match self {
            Self::Challenge => tr!("Can these bots be beaten?", "このボットは攻略できるか"),

            Self::Length if who == Contestants::OneSide => tr!("Length", "ゲームの長さ"),
            Self::Length => tr!("Length, ties and margins", "ゲームの長さ、引き分け、点差"),
            Self::Runaway if who == Contestants::Teams => {
                tr!("Does the leading team run away?", "首位のチームは独走するか")
            }
            Self::Runaway => tr!("Does the leader run away?", "首位は独走するか"),
            Self::Actions => tr!("Which actions get used?", "どのアクションが使われるか"),
            Self::Cards => tr!("Is any card broken?", "壊れたカードはあるか"),
            Self::Strategy => tr!("Is there a dominant strategy?", "支配的な戦略はあるか"),
            Self::Skill => tr!("Luck against skill", "運と実力"),
            Self::Components => tr!("What must the box hold?", "コンポーネントはいくつ必要か"),
            Self::Replays => tr!("Games to watch", "見ておきたいゲーム"),
        }
    }

    /// How to read it, and what raises its alarm.
    pub fn method(self, who: Contestants) -> Option<String> {
        Some(match self {
            Self::Challenge => challenge::method(),

            Self::Runaway => flow::runaway_method(who),
            Self::Actions => options::actions_method(),
            Self::Cards => cards::method(),
            Self::Strategy => strategy::dominance_method(),
            Self::Skill => strategy::skill_method(who),
            Self::Components => tr!(
                "Counted between moves, for these agents. People who hoard will need more.",
                "このエージェントたちについて、手と手の間で数えた値です。ため込む人がいれば、もっと必要になります。"
            ),
            Self::Length | Self::Replays => return None,
        })
    }
}

/// The sentence of every alarm on a question.
pub(crate) fn alarms(view: &View<'_>) -> Vec<String> {
    let studied = StudiedVariant::all(view);
    Topic::ALL.into_iter().flat_map(|topic| alarms_on(topic, &studied)).collect()
}

/// The `answer`, with the alarms, and with what the tests of the cards and of the players have found where that is no alarm.
pub(crate) fn with_findings(view: &View<'_>, detail: Detail, answer: Vec<Passage>) -> Vec<Passage> {
    let studied = StudiedVariant::all(view);
    let raised = |topic| alarms_on(topic, &studied).into_iter().map(Passage::Alarm);
    // A broken card may be the cause of all the rest, so it comes first unless something else was to be chosen.
    let has_broken_card = studied
        .iter()
        .filter_map(StudiedVariant::cards)
        .any(|cards| !cards.with_alarm(CardAlarm::TooStrong).is_empty());
    let is_first = |topic: &Topic| *topic == Topic::Cards && has_broken_card && !view.has_choice();
    let is_told = |topic: &Topic| detail > Detail::Brief || (*topic == Topic::Cards && has_broken_card);
    let (first, last): (Vec<Topic>, Vec<Topic>) = Topic::ALL.into_iter().filter(is_told).partition(is_first);
    let quiet =
        [Topic::Cards, Topic::Challenge].into_iter().filter(|topic| is_told(topic) && raised(*topic).next().is_none());
    let all_clears = quiet.filter_map(|topic| Some(Passage::Line(topic.finding(studied.last()?)?.sentence)));
    first
        .into_iter()
        .flat_map(raised)
        .chain(answer)
        .chain(last.into_iter().flat_map(raised))
        .chain(all_clears)
        .collect()
}

/// The recommended variant's comes first. One that both variants raise about the same things is said once.
pub(crate) fn alarms_on(topic: Topic, studied: &[StudiedVariant<'_>]) -> Vec<String> {
    let alarm_of = |of| topic.finding(of).filter(|finding| finding.alarm);
    let raised: Vec<_> = studied.iter().rev().filter_map(|of| Some((of, alarm_of(of)?))).collect();
    let Some((_, first)) = raised.first() else { return Vec::new() };
    if raised.len() == studied.len() && raised.iter().all(|(_, finding)| finding.culprits == first.culprits) {
        return vec![tr!("Alarm: {}", "注意: {}", first.sentence)];
    }
    let mut alarms = Vec::new();
    for (of, finding) in raised {
        alarms.push(tr!("Alarm ({}): {}", "注意（{}）: {}", of.view.role(of.row).words(), finding.sentence));
    }
    alarms
}
