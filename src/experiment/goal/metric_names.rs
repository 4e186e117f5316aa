//! Refuses a metric whose column could have the name of another column of the summary.

use std::collections::HashSet;

use lab_engine::GameInfo;
use lab_text::language::tr;

use super::figure::{Figure, FigureScope};
use crate::input::source::InputError;

/// The summary's columns that are no figure's, and hold one value.
const FIXED_VALUES: [&str; 10] =
    ["variant", "case", "baseline", "label", "players", "games", "verdict", "recommended", "robustness", "changes"];
/// Those that hold an estimate.
const FIXED_ESTIMATES: [&str; 3] = ["target_miss", "band_miss", "worst_case"];

/// `cards` are those known to be in the game's decks.
pub(crate) fn ensure_metric_names_free<'a>(
    info: &GameInfo,
    cards: impl Iterator<Item = &'a str>,
) -> Result<(), InputError> {
    let mut scope = FigureScope::default();
    info.table_sizes().for_each(|players| scope.add_table(players, &[]));
    let figures = Figure::all(info, &scope);

    let of_lab = figures.iter().filter(|figure| !matches!(figure, Figure::Metric(..))).cloned();
    let of_lab = of_lab.chain(cards.map(|card| Figure::CardUse(card.into()))).map(|figure| figure.column(info));
    let estimates = of_lab.chain(FIXED_ESTIMATES.map(str::to_owned));
    let mut taken: HashSet<String> = estimates.flat_map(|column| with_interval(&column)).collect();
    taken.extend(FIXED_VALUES.map(str::to_owned));

    for figure in &figures {
        let Figure::Metric(index, _) = figure else { continue };
        for column in with_interval(&figure.column(info)) {
            if is_of_an_agent_or_a_tag(info, &column) || !taken.insert(column.clone()) {
                return Err(clash(info, &info.metrics[*index].term.name, &column));
            }
        }
    }
    Ok(())
}

/// The three columns of an estimate.
fn with_interval(column: &str) -> [String; 3] {
    ["", "_low", "_high"].map(|suffix| format!("{column}{suffix}"))
}

/// Whether some name of an agent, or some value of a tag, gives this column. An agent may be called anything, so
/// that covers the win rates of teams and tags too.
fn is_of_an_agent_or_a_tag(info: &GameInfo, column: &str) -> bool {
    let estimate = column.strip_suffix("_low").or(column.strip_suffix("_high")).unwrap_or(column);
    let agent = estimate.strip_suffix("_win_rate");
    let mut values = info
        .tag_ids()
        .filter_map(|tag| estimate.strip_prefix(info.tag(tag).name())?.strip_prefix('_')?.strip_suffix("_share"));
    agent.is_some_and(|agent| !agent.is_empty()) || values.any(|value| !value.is_empty())
}

fn clash(info: &GameInfo, metric: &str, column: &str) -> InputError {
    let game = &info.name;
    let error = InputError::new(tr!(
        "{game}, at `metrics`: the name `{metric}` is not free, since the results may have a column `{column}` already",
        "{game} の `metrics`: 結果にはすでに `{column}` という列がありうるため、`{metric}` という名前は使えません"
    ));
    error.help(tr!("rename the metric or event", "指標かイベントの名前を変えてください"))
}

#[cfg(test)]
mod tests {
    use lab_engine::{Metric, Rivalry, Tag, Unit};

    use super::*;

    fn is_free(metric: &str, mut info: GameInfo) -> bool {
        info.metrics.push(Metric::new(metric, Unit::Amount, ""));
        ensure_metric_names_free(&info, ["mill"].into_iter()).is_ok()
    }

    #[test]
    fn a_name_is_refused_only_in_a_game_where_it_could_clash() {
        let plain = || GameInfo::new("g", "G", 2..=4);
        for name in ["changes", "band_miss_low", "rounds", "bot_win_rate", "mill_use_rate"] {
            assert!(!is_free(name, plain()), "{name}");
        }
        for name in ["win_rate", "team_gap", "map_big_share", "quay_use_rate", "games_low"] {
            assert!(is_free(name, plain()), "{name}");
        }
        assert!(!is_free("win_rate", GameInfo::new("g", "G", 1..=4)));
        assert!(!is_free("team_gap", GameInfo { rivalry: Rivalry::Teams, ..plain() }));
        assert!(!is_free("map_big_share", GameInfo { tags: vec![Tag::of_seat("map", "")], ..plain() }));
    }
}
