//! The design report's findings: a sentence on each topic, for one variant.
//!
//! An alarm needs the whole interval to be beyond a minimum effect, which its section states.

mod bans;
mod challenge;
mod flow;
mod options;
mod strategy;

use std::collections::BTreeSet;

use lab_engine::Rivalry;
use lab_results::{Frame, Row, TableName, schema};
use lab_stats::Estimate;
use lab_study::Measure;
use lab_text::language::{local, tr};

use super::view::View;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Topic {
    Challenge,
    Bans,
    Length,
    Runaway,
    Actions,
    Cards,
    Strategy,
    Skill,
    Components,
    Replays,
}

#[derive(Default, serde::Serialize)]
pub(crate) struct Finding {
    pub sentence: String,
    pub alarm: bool,
    /// The cards, actions or agents that the alarm is about.
    #[serde(skip)]
    culprits: BTreeSet<String>,
    /// A heading row, then the figures behind the sentence.
    pub rows: Vec<Vec<String>>,
    /// Commands, each with what it shows.
    pub commands: Vec<[String; 2]>,
}

impl Finding {
    fn says(sentence: String) -> Self {
        Self { sentence, ..Self::default() }
    }

    /// It is an alarm if there are any.
    fn blaming<'a>(self, culprits: impl IntoIterator<Item = &'a str>) -> Self {
        let culprits: BTreeSet<String> = culprits.into_iter().map(str::to_owned).collect();
        Self { alarm: !culprits.is_empty(), culprits, ..self }
    }
}

/// Whom the study measures.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Contestants {
    Seats,
    Teams,
    /// The whole table of a solo or a co-operative game.
    OneSide,
}

impl Contestants {
    pub fn of(view: &View<'_>) -> Self {
        match view.results.manifest.game.rivalry {
            rivalry if rivalry.has_one_side(view.answer.players) => Self::OneSide,
            Rivalry::Teams => Self::Teams,
            _ => Self::Seats,
        }
    }
}

/// One of the variants that were studied.
pub(crate) struct Featured<'a> {
    pub view: &'a View<'a>,
    pub row: Row<'a>,
    readings: Frame,
}

impl<'a> Featured<'a> {
    pub fn all(view: &'a View<'a>) -> Vec<Self> {
        let featured = |id| Some(Self { view, row: view.reported(id)?, readings: view.long(TableName::Design, id) });
        view.answer.featured().into_iter().filter_map(featured).collect()
    }

    /// "baseline: no bonus"; nothing when there is only one variant.
    pub fn name(&self) -> Option<String> {
        self.view.has_choice().then(|| format!("{}: {}", self.view.role(self.row).words(), self.view.label(self.row)))
    }

    fn readings(&self, measure: Measure) -> impl Iterator<Item = (Row<'_>, Estimate)> {
        let own = self.readings.rows().filter(move |row| row.has(schema::MEASURE, measure));
        own.filter_map(|row| Some((row, row.get(schema::VALUE)?)))
    }

    pub fn contestants(&self) -> Contestants {
        Contestants::of(self.view)
    }

    pub fn games(&self) -> u64 {
        let is_apart = |row: &Row<'_>| Measure::APART.iter().any(|&measure| row.has(schema::MEASURE, measure));
        self.readings.rows().filter(|row| !is_apart(row)).map(|row| row.get(schema::GAMES)).max().unwrap_or(0)
    }

    /// The games behind each reading of this measure.
    pub fn games_of(&self, measure: Measure) -> u64 {
        self.readings(measure).next().map_or(0, |(row, _)| row.get(schema::GAMES))
    }

    /// What searching more would win if it made no difference.
    pub fn even_share(&self) -> Option<f64> {
        match self.contestants() {
            Contestants::Seats => Some(1.0 / self.view.answer.players as f64),
            Contestants::Teams => self.one(Measure::DoublingEven).map(|even| even.value),
            Contestants::OneSide => None,
        }
    }

    pub fn one(&self, measure: Measure) -> Option<Estimate> {
        self.readings(measure).next().map(|(_, estimate)| estimate)
    }

    pub fn series(&self, measure: Measure) -> Vec<(f64, Estimate)> {
        self.readings(measure).filter_map(|(row, estimate)| Some((row.get(schema::AT)?, estimate))).collect()
    }

    pub fn halfway(&self, measure: Measure) -> Option<Estimate> {
        self.series(measure).into_iter().find(|(at, _)| *at == 0.5).map(|(_, rate)| rate)
    }

    pub fn items(&self, measure: Measure) -> Vec<(&str, Estimate)> {
        self.readings(measure).map(|(row, estimate)| (row.get(schema::ITEM), estimate)).collect()
    }

    pub fn item(&self, measure: Measure, item: &str) -> Option<Estimate> {
        self.readings(measure).find(|(row, _)| row.get(schema::ITEM) == item).map(|(_, estimate)| estimate)
    }
}

impl Topic {
    pub const ALL: [Self; 10] = [
        Self::Challenge,
        Self::Bans,
        Self::Length,
        Self::Runaway,
        Self::Actions,
        Self::Cards,
        Self::Strategy,
        Self::Skill,
        Self::Components,
        Self::Replays,
    ];

    pub fn finding(self, of: &Featured<'_>) -> Option<Finding> {
        match self {
            Self::Challenge => challenge::finding(of),
            Self::Bans => bans::finding(of),
            Self::Length => flow::length(of),
            Self::Runaway => flow::runaway(of),
            Self::Actions => options::actions(of),
            Self::Cards => options::cards(of),
            Self::Strategy => strategy::dominance(of),
            Self::Skill => strategy::skill(of),
            Self::Components => options::components(of),
            Self::Replays => flow::replays(of),
        }
    }

    pub fn title(self, who: Contestants) -> String {
        match self {
            Self::Challenge => tr!("Can these bots be beaten?", "このボットは攻略できるか"),
            Self::Bans => tr!("What can a player do without?", "なくても勝てるものは何か"),
            Self::Length if who == Contestants::OneSide => tr!("Length", "ゲームの長さ"),
            Self::Length => tr!("Length, ties and margins", "ゲームの長さ、引き分け、点差"),
            Self::Runaway if who == Contestants::Teams => {
                tr!("Does the leading team run away?", "首位のチームは独走するか")
            }
            Self::Runaway => tr!("Does the leader run away?", "首位は独走するか"),
            Self::Actions => tr!("Which actions get used?", "どのアクションが使われるか"),
            Self::Cards => tr!("What goes with winning?", "何が勝利と結びついているか"),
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
            Self::Bans => bans::method(),
            Self::Runaway => flow::runaway_method(who),
            Self::Actions => options::actions_method(),
            Self::Cards => options::cards_method(who),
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
    let featured = Featured::all(view);
    Topic::ALL.into_iter().flat_map(|topic| alarms_on(topic, &featured)).collect()
}

/// What the tests that had to be trained for have found, where that is no alarm. It is of the last variant.
pub(crate) fn all_clears(view: &View<'_>) -> Vec<String> {
    let featured = Featured::all(view);
    let quiet = [Topic::Challenge, Topic::Bans].into_iter().filter(|&topic| alarms_on(topic, &featured).is_empty());
    quiet.filter_map(|topic| Some(topic.finding(featured.last()?)?.sentence)).collect()
}

fn quoted(name: &str) -> String {
    tr!("“{}”", "「{}」", local(name))
}

/// The recommended variant's comes first. One that both variants raise about the same things is said once.
pub(crate) fn alarms_on(topic: Topic, featured: &[Featured<'_>]) -> Vec<String> {
    let alarm_of = |of| topic.finding(of).filter(|finding| finding.alarm);
    let raised: Vec<_> = featured.iter().rev().filter_map(|of| Some((of, alarm_of(of)?))).collect();
    let Some((_, first)) = raised.first() else { return Vec::new() };
    if raised.len() == featured.len() && raised.iter().all(|(_, finding)| finding.culprits == first.culprits) {
        return vec![tr!("Alarm: {}", "注意: {}", first.sentence)];
    }
    let mut alarms = Vec::new();
    for (of, finding) in raised {
        alarms.push(tr!("Alarm ({}): {}", "注意（{}）: {}", of.view.role(of.row).words(), finding.sentence));
    }
    alarms
}
