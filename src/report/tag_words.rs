//! What the games show of a tag, in words that an answer and a chart share.

use std::collections::HashMap;

use lab_results::{Row, TableName, schema};
use lab_stats::{Confidence, Estimate};
use lab_text::language::tr;

use super::numbers::{Figures, Scale};
use super::tags::{Extremes, VariantTag};
use super::terms::{comma_list, value_words};
use super::view::View;

impl VariantTag<'_> {
    pub fn value_words(&self, value: &str) -> String {
        value_words(&self.tag.name, value)
    }

    /// "鬼 is strongest, winning 61%, and 狐 weakest, winning 40%". `None` without win rates.
    pub fn strength(&self, figures: Figures) -> Option<String> {
        let percent = |rate| figures(Scale::Percent, rate);
        let first = self.rated.first()?;
        if self.rated.len() == 1 {
            let only = self.value_words(first.name);
            let rate = percent(first.rate);
            return Some(tr!("only {only} occurs, and it wins {rate}", "現れるのは{only}だけで、勝率は{rate}です"));
        }
        let Some(Extremes { strongest, weakest }) = self.extremes() else {
            return Some(if self.tag.per_seat {
                tr!("none is clearly stronger than another", "はっきり強いものはありません")
            } else {
                tr!("none is clearly easier than another", "はっきり勝ちやすいものはありません")
            });
        };
        let best = self.value_words(strongest.name);
        let worst = self.value_words(weakest.name);
        let high = percent(strongest.rate);
        let low = percent(weakest.rate);
        let [top, bottom] = if self.tag.per_seat {
            [tr!("strongest", "最も強い"), tr!("weakest", "最も弱い")]
        } else {
            [tr!("easiest", "最も勝ちやすい"), tr!("hardest", "最も勝ちにくい")]
        };
        let rank = |value, most: String| {
            if self.level_with(value).is_empty() {
                tr!("{most}", "{most}の")
            } else {
                tr!("among the {most}", "{most}部類")
            }
        };
        let top = rank(strongest, top);
        let bottom = rank(weakest, bottom);
        Some(tr!(
            "{best} is {top}, winning {high}, and {worst} {bottom}, winning {low}",
            "{top}は{best}で勝率{high}、{bottom}は{worst}で勝率{low}です"
        ))
    }

    /// "Games by ending".
    pub fn shares_heading(&self) -> String {
        let tag = self.words();
        if self.tag.per_seat {
            tr!("Seats by {tag}", "{tag}別の席の割合")
        } else {
            tr!("Games by {tag}", "{tag}別のゲームの割合")
        }
    }

    /// "Games by ending: win 52%, time 30%, and 2 more", the commonest first.
    pub fn shares(&self, most: usize) -> String {
        let mut parts = Vec::new();
        for value in self.by_share().into_iter().take(most) {
            parts.push(tr!("{} {}", "{}{}", self.value_words(value.name), Scale::Percent.value(value.share)));
        }
        let more = self.values.len() - parts.len();
        parts.extend((more > 0).then(|| tr!("and {more} more", "ほか{more}種類")));
        format!("{}: {}", self.shares_heading(), comma_list(&parts))
    }
}

/// How the values of a seat tag fare against each other, in the games of the search.
pub(crate) struct TagMatchups<'t> {
    tag: &'t VariantTag<'t>,
    /// By value, then opponent. A value does not meet itself here.
    meetings: HashMap<(&'t str, &'t str), TagMatchup>,
}

#[derive(Clone, Copy)]
struct TagMatchup {
    rate: Estimate,
    plays: u64,
    seats_evened: bool,
}

impl View<'_> {
    /// `None` if no two values ever met.
    pub fn tag_matchups<'t>(&self, tag: &'t VariantTag<'t>, row: Row<'_>) -> Option<TagMatchups<'t>> {
        let known = |name: &str| tag.rated.iter().map(|value| value.name).find(|&value| value == name);
        let mut meetings = HashMap::new();
        for long in self.long(TableName::TagMatchups, row.variant()).with_text(schema::TAG, &tag.tag.name).rows() {
            if let Some(value) = known(long.get(schema::TAG_VALUE))
                && let Some(opponent) = known(long.get(schema::OPPONENT)).filter(|&opponent| opponent != value)
                && let Some(rate) = long.get(schema::WIN_RATE)
            {
                meetings.insert(
                    (value, opponent),
                    TagMatchup {
                        rate,
                        plays: long.get(schema::SEATS_PLAYED),
                        seats_evened: long.get(schema::SEATS_EVENED),
                    },
                );
            }
        }
        (!meetings.is_empty()).then_some(TagMatchups { tag, meetings })
    }
}

impl TagMatchups<'_> {
    fn rate(&self, value: &str, opponent: &str) -> Option<Estimate> {
        self.meetings.get(&(value, opponent)).map(|meeting| meeting.rate)
    }

    /// `None` if they met fewer times than this.
    pub fn rate_over(&self, fewest_plays: u64, value: &str, opponent: &str) -> Option<Estimate> {
        let meeting = self.meetings.get(&(value, opponent))?;
        (meeting.plays >= fewest_plays).then_some(meeting.rate)
    }

    pub fn are_all_evened(&self) -> bool {
        self.meetings.values().all(|meeting| meeting.seats_evened)
    }

    /// The winner and the loser of the pair that is surest to be far apart, if any pair is shown to be.
    fn most_lopsided(&self) -> Option<(&str, &str)> {
        let confidence = Confidence::SINGLE.across(self.meetings.len() / 2);
        let mut widest = 0.0;
        let mut pair = None;
        for value in &self.tag.rated {
            for opponent in &self.tag.rated {
                let Some(own) = self.rate(value.name, opponent.name) else { continue };
                let Some(theirs) = self.rate(opponent.name, value.name) else { continue };
                // The two rates come from the same games, so their whole intervals are set against each other.
                let least_lead = own.at(confidence).low - theirs.at(confidence).high;
                if least_lead > widest {
                    widest = least_lead;
                    pair = Some((value.name, opponent.name));
                }
            }
        }
        pair
    }

    /// "The most lopsided matchup: 鬼 wins 78% against 狐, which wins 22%".
    pub fn finding(&self, figures: Figures) -> String {
        let Some((winner, loser)) = self.most_lopsided() else {
            return tr!("No matchup is clearly lopsided", "はっきり偏った組み合わせはありません");
        };
        let meeting = self.meetings[&(winner, loser)];
        let high = figures(Scale::Percent, meeting.rate);
        let low = Scale::Percent.value(self.meetings[&(loser, winner)].rate);
        let winner = self.tag.value_words(winner);
        let loser = self.tag.value_words(loser);
        let heading = if self.tag.rated.len() == 2 {
            tr!("When the two meet", "直接対決")
        } else {
            tr!("The most lopsided matchup", "最も偏った組み合わせ")
        };
        let mut finding = tr!(
            "{heading}: {winner} wins {high} against {loser}, which wins {low}",
            "{heading}: {winner}対{loser}は、勝率{high}対{low}です"
        );
        if !meeting.seats_evened {
            finding += &tr!(", turn order included", "（手番順の影響を含みます）");
        }
        finding
    }
}
