//! What is said of a learned player: how strong it is, whether it was still improving, and how it plays.

use lab_agents::learned::{EvaluationScore, FailedComparison, Habit, Opponent, TrainingRecord, Trend};
use lab_agents::registry::RANDOM;
use lab_results::{LearnedInfo, Results};
use lab_text::language::{local, tr};
use lab_text::words::{Noun, grouped};

use super::numbers::{Scale, trimmed};
use super::trainings::LONGER_TRAINING;

const MOST_NEVER: usize = 12;
/// Where random moves win more often than this, nobody can be shown to do better.
const ALL_BUT_CERTAIN: f64 = 0.9;

#[derive(serde::Serialize)]
pub(crate) struct PlayerSummary {
    pub heading: String,
    pub lines: Vec<String>,
}

pub(crate) fn player_summaries(results: &Results) -> Vec<PlayerSummary> {
    let manifest = &results.manifest;
    let summary = |trainings: &[LearnedInfo]| {
        let learned = &trainings[0];
        let case = manifest.cases.get(learned.case).map_or("", |case| &case.name);
        let names = learned.agents.join(", ");
        let name = if case.is_empty() { names } else { tr!("{names} ({case})", "{names}（{case}）") };
        let mut summary = PlayerSummary::new(&name, &learned.record);
        summary.lines.extend(other_trainings(&trainings[1..]));
        summary
    };
    manifest.trainings().map(summary).collect()
}

/// For the terminal, in the current language.
pub fn player_text(name: &str, record: &TrainingRecord) -> String {
    PlayerSummary::new(name, record).text()
}

impl PlayerSummary {
    fn new(name: &str, record: &TrainingRecord) -> Self {
        let games = Noun::Game.counted(record.games);
        let players = Noun::Player.counted(record.players as u64);
        let variants = match record.variants {
            0 | 1 => String::new(),
            count => tr!(", across {}", "、{}にわたる", Noun::Variant.counted(count as u64)),
        };
        let heading = tr!(
            "The player {name} was trained for {games} of {players}{variants}.",
            "プレイヤー {name} は、{players}用{variants}{games}で学習しました。"
        );
        let mut lines = strength(record);
        lines.extend(endless_words(&record.scores));
        lines.extend(record.left_out.iter().map(left_out_words));
        lines.extend(lookahead(record));
        lines.extend(trend(record));
        let habits = &record.habits;
        lines.extend(
            habit_words(&habits.early)
                .map(|words| tr!("Early, times a game: {words}.", "序盤の選択（1ゲームあたり）: {words}。")),
        );
        lines.extend(
            habit_words(&habits.late)
                .map(|words| tr!("Late, times a game: {words}.", "終盤の選択（1ゲームあたり）: {words}。")),
        );
        lines.extend(never_words(&habits.never));
        Self { heading, lines }
    }

    pub fn text(&self) -> String {
        self.lines.iter().fold(self.heading.clone(), |text, line| format!("{text}\n  {line}"))
    }
}

/// How they do against the agent that the weakest of them does worst against.
fn other_trainings(others: &[LearnedInfo]) -> Option<String> {
    let against_agents = || {
        others.iter().flat_map(|own| &own.record.scores).filter(|score| matches!(score.opponent, Opponent::Agent(_)))
    };
    let hardest = against_agents()
        .min_by(|a, b| (a.wins / a.games as f64 - a.par).total_cmp(&(b.wins / b.games as f64 - b.par)))?;
    let rates = listed(
        against_agents()
            .filter(|score| score.opponent == hardest.opponent)
            .filter_map(|score| Some(Scale::Percent.value(score.rate()?))),
    );
    let opponent = opponent_words(&hardest.opponent);
    let strength = if others[0].record.has_one_side {
        tr!("win {rates}", "勝率は{rates}")
    } else {
        tr!("win {rates} against {opponent}", "対 {opponent} の勝率は{rates}")
    };
    Some(tr!(
        "That is the first of {} trainings, which shared the games. The others {strength}. trainings.csv has each one's figures.",
        "以上は、ゲームを分担した{}体のうち1体目です。ほかのプレイヤーの{strength}です。それぞれの数値は trainings.csv にあります。",
        others.len() + 1
    ))
}

fn listed(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(&tr!(", ", "、"))
}

/// A move such as "buy witch", word by word.
pub(crate) fn move_words(words: &str) -> String {
    lab_text::language::japanese_for(words).unwrap_or_else(|| words.split(' ').map(local).collect::<Vec<_>>().join(" "))
}

pub(crate) fn rough_percent(share: f64) -> String {
    Scale::Percent.exact((100.0 * share).round() / 100.0)
}

fn opponent_words(opponent: &Opponent) -> String {
    match opponent {
        Opponent::Agent(name) => name.clone(),
        Opponent::Earlier(games) => tr!("itself after {}", "{}時点の自分", Noun::Game.counted(*games)),
    }
}

fn strength(record: &TrainingRecord) -> Vec<String> {
    let Some(first) = record.scores.first() else { return Vec::new() };
    if record.has_one_side {
        let own = first.rate().map(|rate| Scale::Percent.full(rate)).unwrap_or_default();
        let others = listed(
            record
                .scores
                .iter()
                .map(|score| format!("{} {}", opponent_words(&score.opponent), rough_percent(score.par))),
        );
        return vec![tr!("It wins {own}. In its place: {others}.", "勝率は{own}です。比較: {others}。")];
    }
    let against = |score: &EvaluationScore| {
        let rate = Scale::Percent.full(score.rate()?);
        let opponent = opponent_words(&score.opponent);
        Some(if (score.par - first.par).abs() < 0.03 {
            tr!("{rate} against {opponent}", "対 {opponent} {rate}")
        } else {
            tr!(
                "{rate} against {opponent}, where par is {}",
                "対 {opponent} {rate}（基準は{}）",
                rough_percent(score.par)
            )
        })
    };
    let (agents, selves): (Vec<_>, Vec<_>) =
        record.scores.iter().partition(|score| matches!(score.opponent, Opponent::Agent(_)));
    let even = rough_percent(first.par);
    let agents = listed(agents.into_iter().filter_map(against));
    let mut lines = vec![tr!("Where an even share is {even}, it wins {agents}.", "勝率（均等なら{even}）: {agents}。")];
    let earlier = |score: &EvaluationScore| match score.opponent {
        Opponent::Earlier(games) if record.has_opponents => {
            Some(tr!("{} after {}", "{1}時点で{0}", rough_percent(score.par), Noun::Game.counted(games)))
        }
        _ => against(score),
    };
    let selves = listed(selves.into_iter().filter_map(earlier));
    if record.has_opponents && !selves.is_empty() {
        lines.push(tr!(
            "Against those that it was trained to beat, it won {selves}.",
            "学習相手に対する勝率は、{selves}でした。"
        ));
    } else if !selves.is_empty() {
        lines.push(tr!("It wins {selves}.", "過去の自分との勝率: {selves}。"));
    }
    lines
}

fn endless_words(scores: &[EvaluationScore]) -> Option<String> {
    let endless: u64 = scores.iter().map(|score| score.endless).sum();
    let games: u64 = scores.iter().map(|score| score.games).sum();
    (endless > 0).then(|| {
        tr!(
            "Of those {}, {} never ended, and nobody won them.",
            "この{}のうち{}ゲームは終わらなかったため、勝者なしとしています。",
            Noun::Game.counted(games),
            grouped(endless)
        )
    })
}

pub(crate) fn left_out_words(failed: &FailedComparison) -> String {
    let opponent = opponent_words(&failed.opponent);
    match &failed.fault {
        Some(fault) => tr!(
            "The comparison with {opponent} is left out, since a game failed: {fault}",
            "{opponent} との比較は、ゲームがエラーで止まったため省きました: {fault}"
        ),
        None => tr!(
            "The comparison with {opponent} is left out, since none of those games ended.",
            "{opponent} との比較は、ゲームが1つも終わらなかったため省きました。"
        ),
    }
}

fn lookahead(record: &TrainingRecord) -> Option<String> {
    match (record.simulations, record.tries_moves) {
        (0, false) => None,
        (0, true) => Some(tr!("It looks one move ahead.", "1手先を読みます。")),
        (lines, _) => Some(tr!(
            "It searches {lines} lines of play at each decision.",
            "選択のたびに{lines}通りの展開を読みます。"
        )),
    }
}

fn trend(record: &TrainingRecord) -> Option<String> {
    match record.trend {
        Trend::Improving => Some(tr!("It was still improving.", "まだ上達の途中でした。")),
        Trend::Settled => Some(tr!(
            "It gained little in the second half of its training. That does not show that no better plan exists.",
            "学習の後半では、ほとんど上達しませんでした。ただし、もっと良い戦略がないとは限りません。"
        )),
        Trend::Unknown => None,
    }
}

fn habit_words(habits: &[Habit]) -> Option<String> {
    let words = |habit: &Habit| format!("{} ×{}", move_words(&habit.choice), trimmed(habit.times_a_game, 1));
    (!habits.is_empty()).then(|| listed(habits.iter().map(words)))
}

fn never_words(never: &[String]) -> Option<String> {
    let named = listed(never.iter().take(MOST_NEVER).map(|words| move_words(words)));
    let more = match never.len().saturating_sub(MOST_NEVER) {
        0 => String::new(),
        more => tr!(", and {more} more", "、ほか{more}件"),
    };
    (!never.is_empty())
        .then(|| tr!("Never, or in under 1% of games: {named}{more}.", "選ばない手（1%未満のゲーム）: {named}{more}。"))
}

/// Whether it was still improving, sees nothing, or loses to a simple bot.
pub(crate) fn is_unready(record: &TrainingRecord) -> bool {
    record.trend == Trend::Improving || record.is_blind || record.defeat().is_some()
}

/// What could make a learned player's games mislead.
pub fn player_warnings(name: &str, record: &TrainingRecord) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(score) = record.defeat() {
        warnings.push(tr!(
            "the player {name} does worse than {}, so its games may not show good play. Give it more `games`, or train it `against` that agent",
            "プレイヤー {name} は {} より弱いため、上手なプレイを表していない可能性があります。`games` を増やすか、`against` にその相手を指定してください",
            opponent_words(&score.opponent)
        ));
    }
    let random = record.scores.iter().find(|score| score.opponent == Opponent::Agent(RANDOM.name.to_owned()));
    if random.is_some_and(|score| score.par < ALL_BUT_CERTAIN && score.rate().is_some_and(|rate| rate.low <= score.par))
    {
        warnings.push(tr!(
            "the player {name} is not shown to do better than random moves. Either choices hardly matter in this game, or it has not learned them. A `score` that shows progress helps it, as do features and more `games`",
            "プレイヤー {name} がランダムな手より強いとは確認できません。選択がほとんど勝敗に影響しないか、学習できていません。進み具合を表す `score`、特徴量、`games` の追加が助けになります"
        ));
    }
    if record.trend == Trend::Improving {
        let games = grouped(LONGER_TRAINING * record.games).replace(',', "_");
        warnings.push(tr!(
            "the player {name} was still improving, so a longer training may change the answer. Try `games = {games}` under [agents.{name}]",
            "プレイヤー {name} はまだ上達の途中で、学習を延ばすと結論が変わるかもしれません。[agents.{name}] に `games = {games}` を指定してみてください"
        ));
    }
    if record.is_blind {
        warnings.push(tr!(
            "the player {name} sees nothing but its legal moves. Give the game features that describe the position",
            "プレイヤー {name} には合法手しか見えていません。局面を表す特徴量（features）を追加してください"
        ));
    }
    warnings
}
