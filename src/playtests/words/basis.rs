//! What a comparison with real games rests on, and what it left out.

use std::collections::BTreeSet;

use lab_results::schema;
use lab_sheet::quoted;
use lab_text::language::{local, tr};
use lab_text::words::{Noun, grouped};

use super::PlaytestFindings;
use crate::Quantity;

/// Rows or columns that a note lists.
const MOST_LISTED: usize = 10;

fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MOST_LISTED);
    let first = items.take(MOST_LISTED).collect::<Vec<_>>().join(", ");
    if more == 0 { first } else { tr!("{first} and {more} more", "{first} ほか{more}件") }
}

fn players_words(players: usize) -> String {
    Noun::Player.counted(players as u64)
}

impl PlaytestFindings<'_> {
    /// For each number of players, which variant its games were set against.
    pub(crate) fn variants_used(&self) -> Vec<String> {
        let results = self.simulation.results;
        let mut lines = Vec::new();
        for (players, games) in self.real.counts() {
            let simulated = &self.simulation.variants[&players];
            let row = simulated.summary;
            let answer = results.manifest.answers.iter().find(|answer| answer.variants.contains(&row.variant()));
            let is_baseline = answer.is_some_and(|answer| answer.baseline == Some(row.variant()));
            let mut parts = vec![local(row.get(schema::CASE)), results.variant_words(row)];
            parts.retain(|part| !part.is_empty() && *part != players_words(players));
            parts.extend(is_baseline.then(|| tr!("the baseline", "基準案")));
            lines.push(tr!(
                "{}: {games} real, {} simulated as variant {} ({})",
                "{}: 実際は{games}ゲーム、シミュレーションは{}ゲームで案{}（{}）",
                players_words(players),
                grouped(simulated.finished() as u64),
                row.variant().0,
                parts.join("; ")
            ));
        }
        lines
    }

    pub(super) fn basis(&self) -> Vec<String> {
        let mut lines = vec![tr!("Games compared:", "比べたゲーム:")];
        lines.extend(self.variants_used().iter().map(|line| format!("  {line}")));
        if let Some(players) = self.real.assumed_players {
            lines.push(tr!(
                "Rows that give no `players` were taken as games of {}.",
                "`人数` のない行は、{}のゲームとして扱いました。",
                players_words(players)
            ));
        }

        if self.real.games_lacking_teams() > 0 {
            lines.push(tr!(
                "Not in the win rates by a seat's tag: {}, whose rows do not give every seat's team (`seat1_team` and so on).",
                "席のタグ別の勝率に含めなかったもの: 全員のチーム（`1番手のチーム` など）が書かれていない{}。",
                Noun::Game.counted(self.real.games_lacking_teams())
            ));
        }
        lines.extend(self.scores_left_out());
        lines
    }

    pub fn games_left_out(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let mut missing = BTreeSet::new();
        for (&players, &games) in &self.real.unsimulated {
            let games = Noun::Game.counted(games);
            let table = players_words(players);
            if self.simulation.has_run(players) {
                lines.push(tr!(
                    "Left out: {games} with {table}, which the run has only with other settings. --variant or --case chooses those.",
                    "{table}の{games}は除きました。その人数は別の設定でしか実行されていません。--variant か --case で選べます。"
                ));
            } else {
                missing.insert(players);
                lines.push(tr!(
                    "Left out: {games} with {table}, which the run did not simulate.",
                    "{table}の{games}は、その人数のシミュレーションがないため除きました。"
                ));
            }
        }
        if !missing.is_empty() {
            missing.extend(self.simulation.results.manifest.answers.iter().map(|answer| answer.players));
            let counts: Vec<String> = missing.iter().map(usize::to_string).collect();
            let sweep = format!("sweep.players=[{}]", counts.join(","));
            let has_rows = self.simulation.variants.values().any(|simulated| simulated.has_seat_scores());
            let flags: Vec<&str> = ["--set", &sweep].into_iter().chain(has_rows.then_some("--per-game")).collect();
            let command = self.simulation.results.run_command(&flags);
            lines.push(tr!(
                "  To add them, if the rules allow it: {command}",
                "  ルール上その人数で遊べるなら: {command}"
            ));
        }
        let rows = |rows: &[usize]| (!rows.is_empty()).then(|| listed(rows.iter().map(usize::to_string)));
        if let Some(rows) = rows(&self.real.rows_without_players) {
            lines.push(tr!("Left out, with no `players`: row {rows}.", "`人数` がないため除いた行: {rows}。"));
        }
        if let Some(rows) = rows(&self.real.rows_won_from_behind) {
            lines.push(tr!(
                "Check row {rows}: somebody has a better score than the winner. It was taken as written, so the numbers must be scores and not places.", "勝者より良い得点の人がいる行: {rows}。記録のとおりに扱いました。数字が得点ではなく順位になっていないか、確認してください。"
            ));
        }
        if let Some(rows) = rows(&self.real.hidden_rows) {
            lines.push(tr!("Read, though the sheet hides them: row {rows}.", "非表示でも読んだ行: {rows}。"));
        }
        let skipped = self.real.skipped_columns();
        if !skipped.is_empty() {
            let headings = listed(skipped.iter().map(|heading| quoted(heading)));
            lines.push(tr!("Columns not compared: {headings}.", "比べなかった列: {headings}。"));
        }
        lines.extend(self.order_left_out());
        if let Some(rows) = rows(&self.real.unfinished_rows) {
            lines.push(tr!("Left out, as not finished: row {rows}.", "未完了のため除いた行: {rows}。"));
        }
        lines
    }

    fn order_left_out(&self) -> Vec<String> {
        let count = |known: usize| {
            let lacking =
                self.real.games.iter().filter(|game| game.seats_known == known && known < game.facts.players());
            Some(lacking.count() as u64).filter(|&count| count > 0).map(|count| Noun::Game.counted(count))
        };
        let unknown = count(0).map(|games| tr!(
            "Turn order cannot be compared in {games}, since the log does not say who started. Add a column headed `first player`, or head the players `seat 1`, `seat 2` and so on if they are in that order.",
            "{games}では、誰から始めたかが書かれていないため、手番順を比べられません。「スタートプレイヤー」の列を加えるか、手番順に並んでいるなら見出しを「1番手」「2番手」などにしてください。"
        ));
        let partly = count(1).map(|games| tr!(
            "Of the seats, only the first is compared in {games}, since the log says who started but not who came next.",
            "{games}では、2番手以降の順番が書かれていないため、1番手だけを比べました。"
        ));
        unknown.into_iter().chain(partly).collect()
    }

    fn scores_left_out(&self) -> Option<String> {
        let counts = self.real.counts();
        let has_them = counts.keys().all(|players| self.simulation.variants[players].has_seat_scores());
        if has_them || !self.real.has_scores() {
            return None;
        }
        let command = self.simulation.results.run_command(&["--per-game"]);
        Some(if self.figures.iter().any(|figure| figure.quantity == Quantity::Margin) {
            tr!("To compare each seat's score too: {command}", "席ごとの得点も比べるには: {command}")
        } else {
            tr!(
                "The run kept no scores. To compare them: {command}",
                "この実行には得点の記録がありません。比べるには: {command}"
            )
        })
    }
}
