//! The long tables, for pivoting. They count the games of the search, unless they say otherwise.

use super::Table;
use crate::engine::Seat;
use crate::experiment::{Figure, Plan, Stage, VariantId};
use crate::run::{Answer, Evidence, Observed};
use crate::sim::{AgentId, Group, WHOLE_WIN};
use crate::stats::{self, Confidence, Estimate};
use crate::study::Study;

pub(super) struct Long<'a> {
    pub plan: &'a Plan,
    pub evidence: &'a Evidence,
}

fn win_rate(wins: u64, played: u64) -> Option<Estimate> {
    stats::rate(wins as f64 / WHOLE_WIN as f64, played as f64, Confidence::SINGLE)
}

fn agents(observed: &Observed) -> impl Iterator<Item = (&String, AgentId)> {
    observed.agents.iter().zip(AgentId::all(observed.agents.len()))
}

impl Long<'_> {
    fn searched(&self) -> impl Iterator<Item = (VariantId, &Observed)> {
        let own = self
            .evidence
            .observed
            .iter()
            .filter(|(trial, _)| trial.stage == Stage::Search && trial.robustness.is_none());
        own.map(|(trial, observed)| (trial.variant, observed))
    }

    fn add_row<'t>(&self, table: &'t mut Table, id: VariantId) -> &'t mut Table {
        let variant = self.plan.variant(id);
        table.add_row().count("variant", id.0 as u64).text("case", &self.plan.case_of(id).name);
        table.text("label", &variant.label).count("players", variant.players as u64)
    }

    fn estimate(&self, id: VariantId, observed: &Observed, figure: &Figure) -> Option<Estimate> {
        observed.estimate(figure, self.plan.game.info(), &self.plan.case_of(id).goal, Confidence::SINGLE)
    }

    pub fn seats(&self) -> Table {
        let mut table = Table::default();
        for (id, observed) in self.searched() {
            for seat in Seat::all(observed.players()) {
                self.add_row(&mut table, id).count("seat", seat.number() as u64).count("games", observed.tally.games);
                table.estimate("win_rate", self.estimate(id, observed, &Figure::SeatWinRate(seat)));
            }
        }
        table
    }

    pub fn agents(&self) -> Table {
        let mut table = Table::default();
        let seats = self.plan.variants.iter().map(|variant| variant.players).max().unwrap_or(1);
        for (id, observed) in self.searched() {
            for (name, agent) in agents(observed) {
                let total = observed.tally.wins_of(Group::Agent(agent));
                self.add_row(&mut table, id).text("agent", name).count("games", total.games);
                table.count("seats_played", total.seats);
                table.estimate("win_rate", self.estimate(id, observed, &Figure::AgentWinRate(name.clone())));
                table.estimate("share_of_wins", win_rate(total.wins, observed.tally.finished()));
                for seat in Seat::all(seats) {
                    let record = observed.tally.wins_of(Group::AgentInSeat(agent, seat));
                    let rate = win_rate(record.wins, record.seats);
                    table.estimate(&Figure::SeatWinRate(seat).column(self.plan.game.info()), rate);
                }
            }
        }
        table
    }

    /// Each agent's win rate in the games that had each other agent at the table.
    pub fn matchups(&self) -> Table {
        let mut table = Table::default();
        for (id, observed) in self.searched() {
            for (name, agent) in agents(observed) {
                let met = agents(observed)
                    .map(|(name, other)| (name, observed.tally.wins_of(Group::AgentAgainst(agent, other))));
                for (opponent, record) in met.filter(|(opponent, record)| *opponent != name && record.seats > 0) {
                    self.add_row(&mut table, id).text("agent", name).text("opponent", opponent);
                    table.count("seats_played", record.seats).estimate("win_rate", win_rate(record.wins, record.seats));
                }
            }
        }
        table
    }

    /// How long games last, for the baselines and the recommended variants.
    pub fn lengths(&self, answers: &[Answer]) -> Table {
        let featured: std::collections::HashSet<VariantId> = answers.iter().flat_map(Answer::featured).collect();
        let mut table = Table::default();
        for (id, observed) in self.searched().filter(|(id, _)| featured.contains(id)) {
            for (rounds, games) in observed.tally.games_by_length() {
                let share = stats::rate(games as f64, observed.tally.finished() as f64, Confidence::SINGLE);
                self.add_row(&mut table, id)
                    .count("rounds", rounds.into())
                    .count("games", games)
                    .estimate("share", share);
            }
        }
        table
    }

    pub fn design(&self, studies: &[Study]) -> Table {
        let mut table = Table::default();
        for (study, reading) in
            studies.iter().flat_map(|study| study.readings.iter().map(move |reading| (study, reading)))
        {
            self.add_row(&mut table, study.variant).text("measure", reading.measure.name()).text("item", &reading.item);
            table
                .value("at", reading.at.map(Into::into))
                .count("games", reading.games)
                .estimate("value", Some(reading.estimate));
        }
        table
    }

    pub fn replays(&self, studies: &[Study]) -> Table {
        let mut table = Table::default();
        for (study, game) in studies.iter().flat_map(|study| study.highlights.iter().map(move |game| (study, game))) {
            self.add_row(&mut table, study.variant).text("kind", game.kind).text("stage", Stage::Study.name());
            table.count("lineup", game.line_up as u64).count("game", game.game).count("rounds", game.rounds.into());
            table.value("margin", Some(game.margin.into()));
        }
        table
    }

    /// The games that outside bots forfeited, in any stage, and what they did in the first.
    pub fn forfeits(&self) -> Table {
        let mut table = Table::default();
        for (trial, observed) in &self.evidence.observed {
            for (name, agent) in agents(observed) {
                let Some(forfeits) = observed.tally.forfeits_of(agent) else { continue };
                self.add_row(&mut table, trial.variant).text("stage", trial.stage.name()).text("agent", name);
                table.count("games", observed.tally.games).count("forfeits", forfeits.count);
                table.count("first_game", forfeits.first_game()).text("reason", forfeits.reason());
            }
        }
        table
    }

    /// How often each line of each priority agent decided. The last row of an agent is its fallback.
    pub fn priority(&self) -> Table {
        let mut table = Table::default();
        let has_rules =
            |observed: &Observed| agents(observed).any(|(_, agent)| !observed.tally.rule_counts(agent).is_empty());
        for (id, observed) in self.searched().filter(|(_, observed)| has_rules(observed)) {
            let specs = self.plan.setup(id, None).map(|setup| setup.agents).unwrap_or_default();
            for (spec, agent) in specs.iter().zip(AgentId::all(specs.len())) {
                let (lines, decisions) = (spec.lines(), observed.tally.rule_counts(agent).iter().sum::<u64>());
                for (index, &fired) in observed.tally.rule_counts(agent).iter().enumerate() {
                    self.add_row(&mut table, id).text("agent", &spec.name);
                    table.value("line", lines.get(index).map(|_| (index as i64 + 1).into()));
                    table.text("rule", lines.get(index).unwrap_or(&"(fallback)")).count("fired", fired);
                    table.count("decisions", decisions);
                }
            }
        }
        table
    }
}
