//! How a game goes: its length, its leader, and some games to watch.

use lab_experiment::Stage;
use lab_results::{FigureName, Row, TableName, schema};
use lab_study::{HighlightKind, Measure};
use lab_text::language::tr;
use lab_text::shell::command_line;

use super::finding::Finding;
use super::studied::{Contestants, StudiedVariant};
use crate::numbers::{Scale, trimmed};

/// The halfway leader must win this much more often than after shuffling.
const LEAST_RUNAWAY: f64 = 0.05;

pub(super) fn length(of: &StudiedVariant<'_>) -> Option<Finding> {
    let manifest = &of.view.results.manifest;
    let length = Scale::Plain.full(of.view.figure(of.row, &manifest.mean_length())?);
    let unit = manifest.length_unit();
    if of.contestants() == Contestants::OneSide {
        return Some(Finding::says(tr!("The mean length is {length} {unit}.", "平均{unit}数は{length}です。")));
    }
    let ties = Scale::Percent.full(of.view.figure(of.row, &FigureName::TieRate)?);
    Some(Finding::says(match of.one(Measure::Margin).map(|margin| Scale::Plain.full(margin)) {
        Some(margin) if of.contestants() == Contestants::Teams => tr!(
            "The mean length is {length} {unit}, {ties} of games are tied between teams, and the winning team's mean margin is {margin}.",
            "平均{unit}数は{length}、チーム同士の引き分けは{ties}、勝ったチームと2位のチームの平均点差は{margin}です。"
        ),
        Some(margin) => tr!(
            "The mean length is {length} {unit}, {ties} of games are tied, and the winner's mean margin is {margin}.",
            "平均{unit}数は{length}、引き分けは{ties}、勝者と2位の平均点差は{margin}です。"
        ),
        None => tr!(
            "The mean length is {length} {unit}, and {ties} of games are tied.",
            "平均{unit}数は{length}、引き分けは{ties}です。"
        ),
    }))
}

pub(super) fn runaway_method(who: Contestants) -> String {
    let least = Scale::Points.exact(LEAST_RUNAWAY);
    let teams = if who == Contestants::Teams {
        tr!(
            " A team's score is the mean of its members', and the teams are those at the end of the game.",
            "チームの得点はメンバーの平均で、チーム分けはゲーム終了時のものです。"
        )
    } else {
        String::new()
    };
    tr!(
        "In a race of pure luck the halfway leader of two already wins 75%. So the real games are set against shuffled ones, \
         which take each stage's gains from another game with the same seating. The alarm needs the halfway leader to be \
         shown to win at least {least} more than in those.{teams}",
        "運だけの2人レースでも、中間時点の首位は75%勝ちます。そこで、各段階の得点を同じ席順の別のゲームから取ったシャッフル版と比べます。\
         中間時点の首位の勝率がシャッフル版より{least}以上高いと確認できたときに、注意を出します。{teams}"
    )
}

impl Contestants {
    /// Whoever is ahead.
    pub fn leader(self) -> String {
        if self == Self::Teams { tr!("leading team", "首位チーム") } else { tr!("leader", "首位") }
    }
}

fn why_no_runaway(of: &StudiedVariant<'_>) -> String {
    if let Some(behind) = of.one(Measure::WinnerBehind) {
        let behind = Scale::Percent.full(behind);
        return tr!(
            "the winner ends behind on the scores in {behind} of games, so the scores do not show who leads. Margins are left out too.",
            "勝者が得点では負けているゲームが{behind}あり、誰が優勢かを得点からは判断できません。点差も省いています。"
        );
    }
    let has_leaders = of.one(Measure::LeadChanges).is_some();
    match of.contestants() {
        Contestants::Teams if has_leaders => tr!(
            "too few of the games studied share a seating, teams and a length, and have a team ahead halfway through. Seat fewer agents, or raise `report.games`.",
            "席順、チーム分け、長さが同じで、中間時点に首位のチームがいるゲームが足りません。エージェントの種類を減らすか、`report.games` を増やしてください。"
        ),
        Contestants::Teams => tr!(
            "the scores do not show which team is ahead during the game.",
            "ゲーム中にどのチームが優勢かを、得点からは判断できないゲームです。"
        ),
        _ if has_leaders => tr!(
            "too few of the games studied share a seating and a length, and have a leader halfway through. Seat fewer agents, or raise `report.games`.",
            "席順と長さが同じで、中間時点に首位がいるゲームが足りません。エージェントの種類を減らすか、`report.games` を増やしてください。"
        ),
        _ => tr!("the scores do not move before the end.", "終盤まで得点が動かないゲームです。"),
    }
}

impl StudiedVariant<'_> {
    pub fn runaway_verdict(&self) -> Option<String> {
        let excess = self.halfway(Measure::LeaderWins)?.minus(self.halfway(Measure::LeaderWinsShuffled)?);
        let leader = self.contestants().leader();
        Some(if excess.low > LEAST_RUNAWAY {
            tr!("Runaway leader", "{leader}が独走します")
        } else if excess.high > LEAST_RUNAWAY {
            tr!("A runaway is neither shown nor ruled out", "独走があるともないとも言えません")
        } else {
            tr!("No runaway", "独走は見られません")
        })
    }
}

pub(super) fn runaway(of: &StudiedVariant<'_>) -> Option<Finding> {
    if of.contestants() == Contestants::OneSide {
        return None;
    }
    let (Some(real), Some(shuffled)) = (of.halfway(Measure::LeaderWins), of.halfway(Measure::LeaderWinsShuffled))
    else {
        let why = why_no_runaway(of);
        let sentence = tr!("This cannot be told: {why}", "判定できません。{why}");
        return (of.games() > 0).then(|| Finding::says(sentence));
    };
    let excess = real.minus(shuffled);
    let leader = of.contestants().leader();
    let verdict = of.runaway_verdict()?;
    let real = Scale::Percent.full(real);
    let shuffled = Scale::Percent.full(shuffled);
    let changes = Scale::Plain.full(of.one(Measure::LeadChanges)?);
    let sentence = tr!(
        "{verdict}: the halfway {leader} wins {real}, against {shuffled} if a lead did not affect later scoring, and the lead changes {changes} times a game.",
        "{verdict}。中間時点の{leader}の勝率は{real}で、リードがその後の得点に影響しない場合は{shuffled}、首位の交代は1ゲームに{changes}回です。"
    );
    Some(Finding { alarm: excess.low > LEAST_RUNAWAY, ..Finding::says(sentence) })
}

pub(super) fn replays(of: &StudiedVariant<'_>) -> Option<Finding> {
    let games = of.view.long(TableName::Replays, of.row.variant());
    let rounds_of = |kind| {
        games.rows().find(|row| row.get(schema::HIGHLIGHT_KIND) == Some(kind)).map(|row| row.get(schema::ROUNDS))
    };
    let unit = of.view.results.manifest.length_unit();
    let sentence = tr!(
        "Among the games studied, a typical one takes {} {unit} and the longest {}.",
        "調べたゲームのうち、典型的なものは{}{unit}、最長は{}{unit}でした。",
        rounds_of(HighlightKind::Typical)?,
        rounds_of(HighlightKind::Longest)?
    );
    let commands = games.rows().filter_map(|row| Some([game_words(of, row)?, replay_command(of, row)]));
    Some(Finding { commands: commands.collect(), ..Finding::says(sentence) })
}

fn game_words(of: &StudiedVariant<'_>, game: Row<'_>) -> Option<String> {
    let what = match game.get(schema::HIGHLIGHT_KIND)? {
        HighlightKind::Typical => tr!("A typical game", "典型的なゲーム"),
        HighlightKind::Longest => tr!("The longest", "最も長いゲーム"),
        HighlightKind::Lopsided => tr!("The most lopsided", "最も大差のゲーム"),
    };
    let length = game.get(schema::ROUNDS);
    let unit = of.view.results.manifest.length_unit();
    let margin = game.get(schema::MARGIN).filter(|_| of.contestants() != Contestants::OneSide);
    let margin = margin.map_or(String::new(), |margin| tr!(", margin {}", "、点差{}", trimmed(margin, 2)));
    Some(tr!("{what}: {length} {unit}{margin}", "{what}: {length}{unit}{margin}"))
}

fn replay_command(of: &StudiedVariant<'_>, game: Row<'_>) -> String {
    let mut words = of.view.results.manifest.arguments.clone();
    words.extend(["--stage".to_owned(), Stage::Study.name().to_owned()]);
    words.extend(["--variant".to_owned(), game.variant().0.to_string()]);
    words.extend(["--game".to_owned(), game.get(schema::GAME).to_string()]);
    if game.get(schema::LINE_UP) > 0 {
        words.extend(["--lineup".to_owned(), game.get(schema::LINE_UP).to_string()]);
    }
    format!("lab replay {}", command_line(words))
}
