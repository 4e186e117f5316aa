//! The words round a chart: what it is about, and which games it rests on.

use lab_text::language::{local, tr};
use lab_text::words::Noun;

use super::kinds::{Chart, Heading, Shape};
use crate::perfect_play::ExactAnswer;
use crate::view::View;

pub fn with_intervals(axis: &str) -> String {
    tr!("{axis}, with 95% intervals", "{axis}と95%区間")
}

impl View<'_> {
    /// A chart of this question. `finding` is its title, and `basis` says which games it rests on.
    pub(super) fn chart(&self, finding: &str, basis: &str, shape: Shape) -> Chart {
        let heading = self.heading();
        self.chart_about(finding, &heading.iter().map(String::as_str).chain([basis]).collect::<Vec<_>>(), shape)
    }

    pub(super) fn chart_about(&self, finding: &str, about: &[&str], shape: Shape) -> Chart {
        let manifest = &self.results.manifest;
        let game = local(&manifest.game.title);
        let parts = [game.as_str()].into_iter().chain(about.iter().copied()).filter(|part| !part.is_empty());
        let heading = Heading {
            kicker: manifest.title_words(),
            title: finding.to_owned(),
            subtitle: parts.collect::<Vec<_>>().join(" · "),
            footer: ExactAnswer::of(self)
                .and_then(|exact| exact.players_differ(self))
                .or_else(|| manifest.game.caveat.as_deref().map(local)),
        };
        Chart { heading, shape }
    }

    /// "363,650 fresh games each", for rows that are reported side by side.
    pub(super) fn games_each(&self, games: u64) -> String {
        let noun = if self.answer.confirmed { Noun::FreshGame } else { Noun::Game };
        if self.has_choice() { tr!("{} each", "各{}", noun.counted(games)) } else { noun.counted(games) }
    }
}
