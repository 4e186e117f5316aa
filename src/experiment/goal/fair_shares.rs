//! `seat_targets` and `team_targets`: the win rates that count as fair, where they are not equal.

use indexmap::IndexMap;
use lab_engine::{Name, Rivalry};
use lab_text::language::tr;

use crate::input::document::TomlNode;
use crate::input::source::InputError;

pub type TeamTargets = IndexMap<Name, f64>;

/// Thirds written to two decimals still add up.
const ROUNDING: f64 = 0.011;

pub(crate) fn seat_targets(
    node: &TomlNode,
    key: &str,
    rivalry: Rivalry,
    table_sizes: &[usize],
) -> Result<Vec<f64>, InputError> {
    ensure_suits(node, key, rivalry, Rivalry::Seats)?;
    let targets = node.list(key)?.iter().map(|item| item.number(key, &(0.0..=1.0))).collect::<Result<Vec<_>, _>>()?;
    if let Some(players) = table_sizes.iter().find(|&&players| players != targets.len()) {
        let error = node.span.error(tr!(
            "`{key}` has {} values for {players} seats",
            "{players}人のゲームですが、`{key}` の値は{}個です",
            targets.len()
        ));
        return Err(error.help(tr!(
            "give one for each seat; other table sizes need a [[case]] each",
            "席ごとに1つずつ書いてください。人数を変える場合は、人数ごとに [[case]] が必要です"
        )));
    }
    ensure_whole(node, key, targets.iter().sum())?;
    Ok(targets)
}

pub(crate) fn team_targets(node: &TomlNode, key: &str, rivalry: Rivalry) -> Result<TeamTargets, InputError> {
    ensure_suits(node, key, rivalry, Rivalry::Teams)?;
    let entries = node.table(key).map_err(|error| {
        error.help(tr!(
            "name each team, as in {{ red = 0.6, blue = 0.4 }}",
            "{{ red = 0.6, blue = 0.4 }} のように、チーム名ごとに書いてください"
        ))
    })?;
    let mut targets = TeamTargets::new();
    for entry in entries {
        targets.insert(entry.key.as_str().into(), entry.node.number(&entry.key, &(0.0..=1.0))?);
    }
    ensure_whole(node, key, targets.values().sum())?;
    Ok(targets)
}

fn ensure_suits(node: &TomlNode, key: &str, rivalry: Rivalry, needed: Rivalry) -> Result<(), InputError> {
    if rivalry == needed {
        return Ok(());
    }
    let (game, help) = match rivalry {
        Rivalry::Seats => (
            tr!("a game without teams", "チームのないゲーム"),
            tr!(
                "use `seat_targets`, or give the game a `team` function",
                "`seat_targets` を使うか、ゲームに `team` 関数を足してください"
            ),
        ),
        Rivalry::Teams => (
            tr!("a game of teams", "チーム戦のゲーム"),
            tr!(
                "write team_targets = {{ red = 0.6, blue = 0.4 }}, with your teams' names",
                "実際のチーム名で、team_targets = {{ red = 0.6, blue = 0.4 }} のように書いてください"
            ),
        ),
        Rivalry::Cooperative => (
            tr!("a co-operative game", "協力ゲーム"),
            tr!("write target = {{ win_rate = 0.5 }}", "target = {{ win_rate = 0.5 }} のように書いてください"),
        ),
    };
    Err(node.span.error(tr!("`{key}` does not suit {game}", "`{key}` は{game}には使えません")).help(help))
}

fn ensure_whole(node: &TomlNode, key: &str, sum: f64) -> Result<(), InputError> {
    if (sum - 1.0).abs() > ROUNDING {
        return Err(node
            .span
            .error(tr!("`{key}` adds up to {sum:.2}", "`{key}` の合計が {sum:.2} です"))
            .help(tr!("win rates add up to 1", "勝率の合計が 1 になるようにしてください")));
    }
    Ok(())
}
