//! The key under which a series' games are stored.

use lab_engine::{GameInfo, Value};
use lab_sim::{Entry, Series, Tally};

/// A hash of everything that affects the games of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fingerprint([u64; 2]);

impl Fingerprint {
    /// The fingerprints of series that share one setup.
    pub fn all(game: &Entry, series: &[Series]) -> Vec<Self> {
        let build = game.build_suffix();
        let counting = series.first().map(|series| game.survey(&series.setup).stored_text()).unwrap_or_default();
        Self::with_line_ups(game.info(), series, |series| {
            let seated = series.line_up.agents().iter();
            let revisions: String = seated.map(|&agent| series.setup.agents[agent].revisions(game.info())).collect();
            let seated = series.line_up.agents().iter().flat_map(|&agent| series.setup.agents[agent].with_fallbacks());
            let players = seated.filter_map(|agent| series.setup.trained.player(&agent.training()?));
            let digests: String = players.map(|player| format!(" player {}", player.digest)).collect();
            let cards = if series.setup.counts_cards { " cards" } else { "" };
            format!("{}{revisions}{digests}{cards}{counting}{build}", series.line_up)
        })
    }

    /// The same, whatever has since been corrected in how the series are played. A shard is known by these, so that
    /// an old one still merges, and only its outdated games are played again.
    pub fn uncorrected(info: &GameInfo, series: &[Series]) -> Vec<Self> {
        Self::with_line_ups(info, series, |series| series.line_up.without_turning().to_string())
    }

    fn with_line_ups(info: &GameInfo, series: &[Series], line_up: impl Fn(&Series) -> String) -> Vec<Self> {
        let Some(setup) = series.first().map(|series| &series.setup) else { return Vec::new() };
        let agents = Value::list(setup.agents.iter().map(|agent| agent.settings.0.clone()));
        let versions = [info.version, lab_agents::VERSION.into(), Tally::VERSION.into()];
        // As JSON, which is several times quicker to write than `Display` is.
        let shared = serde_json::to_vec(&(&info.name, versions, setup.players, &setup.rules.0, agents));
        let shared = xxhash_rust::xxh3::xxh3_128(&shared.expect("settings are plain data with text keys"));
        let of = |series: &Series| {
            let identity = format!("{shared} {} {}", series.key.0, line_up(series));
            Self::from(xxhash_rust::xxh3::xxh3_128(identity.as_bytes()))
        };
        series.iter().map(of).collect()
    }

    /// The text that shards' identities hash. It must never change.
    pub fn stored_text(self) -> String {
        let Self([high, low]) = self;
        format!("Fingerprint([{high}, {low}])")
    }
}

impl From<u128> for Fingerprint {
    fn from(hash: u128) -> Self {
        Self([(hash >> 64) as u64, hash as u64])
    }
}

impl From<Fingerprint> for u128 {
    fn from(Fingerprint([high, low]): Fingerprint) -> Self {
        Self::from(high) << 64 | Self::from(low)
    }
}

#[cfg(test)]
mod tests {
    use super::Fingerprint;

    #[test]
    fn the_stored_text_is_as_released() {
        assert_eq!(Fingerprint::from(3 << 64 | 45).stored_text(), "Fingerprint([3, 45])");
    }
}
