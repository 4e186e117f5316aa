use serde::{Deserialize, Serialize};

/// One of a run's tables. `docs/results.md` lists their columns.
///
/// It displays as the stem of its files, such as `summary`, and parses from that.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum TableName {
    /// Every figure of each variant, from the games of the search.
    Summary,
    /// The same figures for the leaders and the baseline, from fresh games.
    Confirmed,
    /// The same figures for the leaders and the baseline, at each robustness table.
    Robustness,
    /// The win rate of each seat of each variant.
    Seats,
    /// The win rates of each agent of each variant.
    Agents,
    /// Each agent's win rate in the games that had each other agent.
    Matchups,
    /// The win rate of each team of each variant.
    Teams,
    /// How often each value of each tag occurs, and wins.
    Tags,
    /// Each value of a seat tag against each other, with seat order evened out.
    TagMatchups,
    /// How many games lasted each number of rounds, for baselines and recommended variants.
    Lengths,
    /// How often each line of a priority agent decided.
    Priority,
    /// The games that outside bots forfeited.
    Forfeits,
    /// The measurements of the design report.
    Design,
    /// Games worth watching.
    Replays,
    /// The answer to each question, when there are several.
    Answers,
    /// Each setting that a recommendation changes, with the goal's figures before and after.
    Changes,
    /// What each solved variant comes to under perfect play.
    Exact,
    /// The figures of each variant from each training's own games, where several shared them.
    Trainings,
    /// Each card's value beside its peers', for the variants that were studied.
    Cards,
}
