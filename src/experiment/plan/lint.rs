//! Finds settings that are accepted, yet cannot be what was meant.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;
use lab_engine::{Invalid, Value, suggest};
use lab_expr::mentions;
use lab_text::language::tr;
use lab_text::words::either;

use super::case::Case;
use crate::input::assign::{Edit, Ranges};
use crate::input::document::place;
use crate::input::expect::{KeyOrValue, SettingError};
use crate::input::source::InputError;
use crate::settings::patch::Patch;
use crate::sweep::point::Position;
use crate::sweep::space::Space;

/// A warning for each axis that lists the same settings twice.
pub(crate) fn repeated_levels(space: &Space) -> Vec<String> {
    let mut warnings = Vec::new();
    for (index, axis) in space.axes.iter().enumerate() {
        let mut seen = HashMap::new();
        for (number, level) in (0..).zip(axis.listed()) {
            let alone = space.as_written().with(index, Position::Level(number));
            // A level may make sense only beside another axis's. Then it cannot be told here.
            let Ok(resolved) = space.resolve(&alone, None, Ranges::Ignored) else { continue };
            let values: Vec<_> =
                space.swept_values(&resolved).iter().map(|value| value.as_ref().map(Value::to_string)).collect();
            if let Some(earlier) = seen.insert(values, number) {
                let warning = tr!(
                    "values {} and {} of `{}` are the same, so their variants play the same games. Remove or change one",
                    "`{2}` の{0}番目と{1}番目の値が同じなので、2つの案は同じゲームになります。片方を消すか変えてください",
                    earlier + 1,
                    number + 1,
                    axis.name
                );
                warnings.push(level.span.warning(&warning));
                break;
            }
        }
    }
    warnings
}

/// A warning for each swept setting of an agent that never plays.
pub(crate) fn unseated_agents(space: &Space, seated: &IndexSet<&String>) -> Vec<String> {
    let mut warnings = Vec::new();
    for path in space.paths() {
        if let [root, agent, ..] = path.as_slice()
            && root == "agents"
            && !seated.contains(agent)
            && !space.baseline.agents.involves(agent)
        {
            warnings.push(tr!(
                "`{}` is swept, but `{agent}` is not in `table.agents`",
                "`{}` を [sweep] で変えていますが、`{agent}` が `table.agents` に入っていません",
                path.join(".")
            ));
        }
    }
    warnings
}

/// Refuses a priority agent's variable that is swept or overridden, when nothing in the experiment reads it.
/// One that the file only declares is harmless.
pub(crate) fn ensure_variables_used(cases: &[Arc<Case>]) -> Result<(), InputError> {
    for patch in cases.iter().flat_map(|case| case.patches().skip(1)) {
        for agent in patch.agents.keys() {
            let changed = written(patch, agent, "vars").into_iter().flat_map(Value::entries);
            if let Some(idle) = changed.map(|(variable, _)| variable).find(|variable| !is_read(cases, agent, variable))
            {
                return Err(unused_variable(cases, patch, agent, idle));
            }
        }
    }
    Ok(())
}

fn written<'a>(patch: &'a Patch, agent: &str, setting: &str) -> Option<&'a Value> {
    match patch.agents.get(agent)?.settings.get(setting)? {
        Edit::Literal(value) => Some(value),
        Edit::Deck(_) => None,
    }
}

/// What any layer of any case writes for one setting of an agent.
fn ever_written<'a>(cases: &'a [Arc<Case>], agent: &'a str, setting: &'a str) -> impl Iterator<Item = &'a Value> {
    cases.iter().flat_map(|case| case.patches()).filter_map(move |patch| written(patch, agent, setting))
}

fn is_read(cases: &[Arc<Case>], agent: &str, variable: &str) -> bool {
    // An agent and its styles share their lines and variables.
    let styles = cases.iter().flat_map(|case| case.patches()).flat_map(|patch| &patch.agents);
    let kin = styles
        .filter_map(|(style, own)| Some([style.as_str(), own.style_of.as_deref()?]))
        .filter(|pair| pair.contains(&agent));
    let lists = kin.flatten().chain([agent]).flat_map(|agent| ever_written(cases, agent, "list"));
    let lines: Vec<&str> = lists.flat_map(Value::items).filter_map(Value::as_text).collect();
    let in_full = format!("agents.{agent}.vars.{variable}");
    let in_lines = |name: &str| lines.iter().any(|line| mentions(line, name));
    // With no list, it is a game's own agent, whose `vars` mean whatever that game says.
    lines.is_empty()
        || in_lines(variable)
        || in_lines(&format!("vars.{variable}"))
        || cases.iter().flat_map(|case| case.expressions()).any(|text| mentions(text, &in_full))
}

fn unused_variable(cases: &[Arc<Case>], patch: &Patch, agent: &str, variable: &str) -> InputError {
    let declared = ever_written(cases, agent, "vars").flat_map(Value::entries).map(|(name, _)| name);
    let used: IndexSet<&str> = declared.filter(|name| is_read(cases, agent, name)).collect();
    let help = if used.is_empty() {
        tr!("use it in a line of `list`, or remove it", "`list` のどこかの行で使うか、消してください")
    } else {
        suggest(variable, used)
    };
    let invalid = Invalid::new(tr!(
        "no line of the agent `{agent}` uses `{variable}`, so changing it does nothing",
        "エージェント `{agent}` のどの行も `{variable}` を使っていないため、値を変えても何も変わりません"
    ));
    let invalid = invalid.help(help).under(variable).under("vars").under(agent).under("agents");
    place(&[&patch.origin], SettingError { invalid, part: KeyOrValue::Key }, None)
}

/// A warning, if the goal asks how often cards are taken of agents that never weigh a price.
pub(crate) fn prices_for_fixed_bots(case: &Case) -> Option<String> {
    let fixed = case.fixed_bots();
    (!fixed.is_empty()).then(|| {
        tr!(
            "the goal asks how often cards are taken, but {} would take what its rules say, whatever a card is worth. Seat `learned` in `table.agents`",
            "目標はカードが選ばれる頻度を見ていますが、{} はカードの価値に関係なく、決められたとおりに選びます。`table.agents` に `learned` を入れてください",
            either(&fixed)
        )
    })
}
