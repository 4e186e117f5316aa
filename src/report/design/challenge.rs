//! Whether a challenger beats the table's bots, and how.

use indexmap::IndexSet;
use lab_results::NoVerdict;
use lab_stats::Estimate;
use lab_study::Measure;
use lab_text::language::tr;

use super::finding::Finding;
use super::studied::StudiedVariant;
use crate::learned::{move_words, rough_percent};
use crate::numbers::{Scale, trimmed};

/// The bots are weak if the challenger is shown to take this share of what they leave to be won.
const WELL_OVER: f64 = 0.1;
const MOST_DIFFERENCES: usize = 4;

pub(super) fn method() -> String {
    let least = Scale::Percent.exact(WELL_OVER);
    tr!(
        "A learned player is trained against these agents, and takes the place of one side in fresh games. The alarm needs it to be shown \
         to win what they win in its place, and {least} of the rest. A challenger that fails does not prove them strong.",
        "これらのエージェントを相手に学習したプレイヤーが、新しいゲームで片方の席に入ります。同じ席でのエージェントの勝率に加え、残りの{least}以上も\
         勝つと確認できたら、注意を出します。挑戦者が勝てなくても、エージェントが強い証明にはなりません。"
    )
}

/// How often a game each chooses one move.
struct MoveFrequency<'a> {
    words: &'a str,
    challenger: Estimate,
    bots: Estimate,
}

impl MoveFrequency<'_> {
    /// A move that only one of them makes says more than a like change in one that both make all the time.
    fn size(&self) -> f64 {
        (self.challenger.value.sqrt() - self.bots.value.sqrt()).abs()
    }

    fn is_shown(&self) -> bool {
        self.challenger.low > self.bots.high || self.challenger.high < self.bots.low
    }

    fn words(&self) -> String {
        let [own, theirs] = [self.challenger, self.bots].map(|times| trimmed(times.value, 1));
        tr!(
            "“{}” {own} times a game against their {theirs}",
            "「{}」を1ゲームに{own}回（ボットは{theirs}回）",
            move_words(self.words)
        )
    }
}

fn differences<'a>(of: &'a StudiedVariant<'_>) -> Vec<MoveFrequency<'a>> {
    let both = [Measure::ChallengerMoves, Measure::ChallengedMoves];
    let moves: IndexSet<&str> = both.iter().flat_map(|&measure| of.items(measure)).map(|(words, _)| words).collect();
    let difference = |words| {
        let [challenger, bots] = both.map(|measure| of.item(measure, words).unwrap_or(Estimate::exactly(0.0)));
        MoveFrequency { words, challenger, bots }
    };
    let mut differences: Vec<_> = moves.into_iter().map(difference).collect();
    differences.sort_by(|a, b| b.size().total_cmp(&a.size()));
    differences
}

pub(super) fn finding(of: &StudiedVariant<'_>) -> Option<Finding> {
    let rate = of.one(Measure::ChallengerWinRate)?;
    let par = of.one(Measure::ChallengerPar)?;
    let is_beaten = rate.low > par.high + (WELL_OVER * (1.0 - par.high)).max(0.02);
    let shift = of.one(Measure::ChallengerShift);
    let is_harmless =
        shift.is_some_and(|shift| shift.low <= 0.0) && of.view.answer.no_verdict != Some(NoVerdict::Beaten);
    let alarm = is_beaten && !is_harmless;
    let wins = Scale::Percent.full(rate);
    let par = rough_percent(par.value);
    let differences = differences(of);
    let sentence = if alarm {
        let how: Vec<String> = differences
            .iter()
            .filter(|difference| difference.is_shown())
            .take(MOST_DIFFERENCES)
            .map(MoveFrequency::words)
            .collect();
        let how = if how.is_empty() {
            tr!(
                "It makes the same moves about as often, but at other moments.",
                "手の回数はほぼ同じで、選ぶ場面が異なります。"
            )
        } else {
            tr!("It chooses {}.", "挑戦者は{}選びます。", how.join(&tr!("; ", "、")))
        };
        tr!(
            "These bots are weak, so the answer may not hold for good players: a challenger wins {wins} where they win {par}. {how}",
            "このボットは弱いため、上手なプレイヤーには結論が当てはまらないかもしれません。ボットの勝率が{par}の席で、挑戦者は{wins}勝ちます。{how}"
        )
    } else if is_beaten {
        tr!(
            "A challenger wins {wins} where these players win {par}, but once every seat has learned its play, the seats win as before.",
            "学習プレイヤーの勝率が{par}の席で、挑戦者は{wins}勝ちます。ただし、全員がその戦い方を学ぶと、各席の勝率は元と変わりません。"
        )
    } else {
        tr!(
            "A challenger is not shown to beat these bots by much: it wins {wins} where they win {par}.",
            "挑戦者がこのボットに大きく勝つとは確認できません。ボットの勝率が{par}の席で、挑戦者は{wins}です。"
        )
    };
    let heading =
        vec![tr!("move", "手"), tr!("challenger, times a game", "挑戦者（1ゲームあたり）"), tr!("bots", "ボット")];
    let rows = differences
        .iter()
        .map(|one| vec![move_words(one.words), Scale::Plain.full(one.challenger), Scale::Plain.full(one.bots)]);
    Some(Finding { alarm, rows: [heading].into_iter().chain(rows).collect(), ..Finding::says(sentence) })
}
