//! `seat_targets` and `team_targets`: the win rates that count as fair, where they are not equal.

use indexmap::IndexMap;

use super::document::Node;
use super::source::InputError;
use crate::engine::{Name, Rivalry};

pub(crate) type TeamTargets = IndexMap<Name, f64>;

/// Thirds written to two decimals still add up.
const ROUNDING: f64 = 0.011;

pub(super) fn seat_targets(
    node: &Node,
    key: &str,
    rivalry: Rivalry,
    table_sizes: &[usize],
) -> Result<Vec<f64>, InputError> {
    ensure_suits(node, key, rivalry, Rivalry::Seats)?;
    let targets = node.list(key)?.iter().map(|item| item.number(key, &(0.0..=1.0))).collect::<Result<Vec<_>, _>>()?;
    if let Some(players) = table_sizes.iter().find(|&&players| players != targets.len()) {
        let error = node.span.error(format!("`{key}` has {} values for {players} seats", targets.len()));
        return Err(error.help("give one for each seat; other table sizes need a [[case]] each"));
    }
    ensure_whole(node, key, targets.iter().sum())?;
    Ok(targets)
}

pub(super) fn team_targets(node: &Node, key: &str, rivalry: Rivalry) -> Result<TeamTargets, InputError> {
    ensure_suits(node, key, rivalry, Rivalry::Teams)?;
    let entries = node.table(key).map_err(|error| error.help("name each team, as in { red = 0.6, blue = 0.4 }"))?;
    let mut targets = TeamTargets::new();
    for entry in entries {
        targets.insert(entry.key.as_str().into(), entry.node.number(&entry.key, &(0.0..=1.0))?);
    }
    ensure_whole(node, key, targets.values().sum())?;
    Ok(targets)
}

fn ensure_suits(node: &Node, key: &str, rivalry: Rivalry, needed: Rivalry) -> Result<(), InputError> {
    if rivalry == needed {
        return Ok(());
    }
    let (game, help) = match rivalry {
        Rivalry::Seats => ("a game without teams", "use `seat_targets`, or give the game a `team` function"),
        Rivalry::Teams => ("a game of teams", "write team_targets = { red = 0.6, blue = 0.4 }, with your teams' names"),
        Rivalry::Cooperative => ("a co-operative game", "write target = { win_rate = 0.5 }"),
    };
    Err(node.span.error(format!("`{key}` does not suit {game}")).help(help))
}

fn ensure_whole(node: &Node, key: &str, sum: f64) -> Result<(), InputError> {
    if (sum - 1.0).abs() > ROUNDING {
        return Err(node.span.error(format!("`{key}` adds up to {sum:.2}")).help("win rates add up to 1"));
    }
    Ok(())
}
