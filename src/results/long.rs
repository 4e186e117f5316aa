//! The long tables, for pivoting. They count the games of the search, unless they say otherwise.

use std::collections::HashSet;

use lab_engine::{Rivalry, Seat, Value};
use lab_experiment::{Figure, Plan, Replicate, Stage, Trial, VariantId};
use lab_run::{Evidence, Observed};
use lab_sim::{AgentId, Group, Tally, WHOLE_WIN};
use lab_stats::{Confidence, Estimate};
use lab_study::Study;

use super::Frame;
use super::manifest::AnswerInfo;
use super::variants::Variants;
use crate::schema;

pub(crate) struct Long<'a> {
    pub plan: &'a Plan,
    pub evidence: &'a Evidence,
    pub variants: &'a Variants,
}

/// The games of one trial.
#[derive(Clone, Copy)]
pub(crate) struct TrialGames<'a> {
    trial: &'a Trial,
    pub observed: &'a Observed,
}

/// One of the agents in them.
#[derive(Clone, Copy)]
struct Entrant<'a> {
    played: TrialGames<'a>,
    id: AgentId,
    name: &'a str,
}

impl<'a> TrialGames<'a> {
    pub fn variant(self) -> VariantId {
        self.trial.variant
    }

    fn entrants(self) -> impl Iterator<Item = Entrant<'a>> {
        let names = &self.observed.agents;
        names.iter().zip(AgentId::all(names.len())).map(move |(name, id)| Entrant { played: self, id, name })
    }

    fn seats_played(self, group: Group) -> u64 {
        self.observed.tally.wins_of(group).seats
    }

    /// Wins over seats played.
    pub fn win_rate(self, group: Group) -> Option<Estimate> {
        self.observed.win_rate_of_seat(group, Confidence::SINGLE)
    }

    /// A share of the finished games.
    pub fn share(self, games: impl Fn(&Tally) -> f64) -> Option<Estimate> {
        self.observed.share_of_games(Confidence::SINGLE, |own| games(&own.tally))
    }
}

impl Entrant<'_> {
    /// The share of the finished games that it won.
    fn share_of_wins(self) -> Option<Estimate> {
        self.played.share(|tally| {
            let wins = Seat::all(tally.players).map(|seat| tally.wins_of(Group::AgentInSeat(self.id, seat)).wins);
            wins.sum::<u64>() as f64 / WHOLE_WIN as f64
        })
    }
}

impl<'a> Long<'a> {
    fn played(&self) -> impl Iterator<Item = TrialGames<'a>> + use<'a> {
        self.evidence.observed.iter().map(|(trial, observed)| TrialGames { trial, observed })
    }

    pub fn searched(&self) -> impl Iterator<Item = TrialGames<'a>> + use<'a> {
        self.played().filter(|played| played.trial.stage == Stage::Search && played.trial.robustness.is_none())
    }

    pub fn most_players(&self) -> usize {
        self.plan.variants.iter().map(|variant| variant.players).max().unwrap_or(1)
    }

    pub fn estimate(&self, played: TrialGames<'_>, figure: &Figure) -> Option<Estimate> {
        let goal = &self.plan.case_of(played.variant()).goal;
        played.observed.estimate(figure, self.plan.game.info(), goal, Confidence::SINGLE)
    }

    pub fn seats(&self) -> Frame {
        struct SeatRow<'a> {
            played: TrialGames<'a>,
            seat: Seat,
        }
        let mut rows = Vec::new();
        for played in self.searched() {
            rows.extend(Seat::all(played.observed.players()).map(|seat| SeatRow { played, seat }));
        }
        let mut columns = self.variants.start_long(&rows, |row| row.played.variant());
        columns.add(schema::SEAT, |row| row.seat.number() as u64);
        columns.add(schema::GAMES, |row| row.played.observed.tally.games);
        columns.add(schema::WIN_RATE, |row| self.estimate(row.played, &Figure::SeatWinRate(row.seat)));
        columns.finish()
    }

    pub fn agents(&self) -> Frame {
        let rows: Vec<Entrant<'_>> = self.searched().flat_map(TrialGames::entrants).collect();
        let mut columns = self.variants.start_long(&rows, |agent| agent.played.variant());
        columns.add(schema::AGENT, |agent| agent.name);
        columns.add(schema::GAMES, |agent| agent.played.observed.tally.wins_of(Group::Agent(agent.id)).games);
        columns.add(schema::SEATS_PLAYED, |agent| agent.played.seats_played(Group::Agent(agent.id)));
        columns.add(schema::WIN_RATE, |agent| self.estimate(agent.played, &Figure::AgentWinRate(agent.name.into())));
        columns.add(schema::SHARE_OF_WINS, |agent| {
            // Allies do not divide a win between them.
            agent.share_of_wins().filter(|_| self.plan.game.info().rivalry == Rivalry::Seats)
        });
        for seat in Seat::all(self.most_players()) {
            columns
                .add(&schema::seat_win_rate(seat), |agent| agent.played.win_rate(Group::AgentInSeat(agent.id, seat)));
        }
        columns.finish()
    }

    /// Each agent's win rate in the games that had each other agent at the table.
    pub fn matchups(&self) -> Frame {
        struct Matchup<'a> {
            agent: Entrant<'a>,
            opponent: &'a str,
            group: Group,
        }
        let mut rows = Vec::new();
        for agent in self.searched().flat_map(TrialGames::entrants) {
            for opponent in agent.played.entrants().filter(|opponent| opponent.name != agent.name) {
                let group = Group::AgentAgainst(agent.id, opponent.id);
                if agent.played.seats_played(group) > 0 {
                    rows.push(Matchup { agent, opponent: opponent.name, group });
                }
            }
        }
        let mut columns = self.variants.start_long(&rows, |row| row.agent.played.variant());
        columns.add(schema::AGENT, |row| row.agent.name);
        columns.add(schema::OPPONENT, |row| row.opponent);
        columns.add(schema::SEATS_PLAYED, |row| row.agent.played.seats_played(row.group));
        columns.add(schema::WIN_RATE, |row| row.agent.played.win_rate(row.group));
        columns.finish()
    }

    /// How long games last, for the baselines and the recommended variants.
    pub fn lengths(&self, answers: &[AnswerInfo]) -> Frame {
        struct Length<'a> {
            played: TrialGames<'a>,
            rounds: u32,
            games: u64,
        }
        let best_leaders =
            answers.iter().filter_map(|answer| answer.recommended.and(answer.finalists.first().copied()));
        let featured: HashSet<VariantId> = answers.iter().flat_map(AnswerInfo::featured).chain(best_leaders).collect();
        let mut rows = Vec::new();
        for played in self.searched().filter(|played| featured.contains(&played.variant())) {
            rows.extend(played.observed.tally.games_by_length().map(|(rounds, games)| Length {
                played,
                rounds,
                games,
            }));
        }
        let mut columns = self.variants.start_long(&rows, |row| row.played.variant());
        columns.add(schema::ROUNDS, |row| u64::from(row.rounds));
        columns.add(schema::GAMES, |row| row.games);
        columns.add(schema::SHARE, |row| {
            row.played.share(|tally| tally.lengths.get(row.rounds).map_or(0.0, |&games| games as f64))
        });
        columns.finish()
    }

    pub fn design(&self, studies: &[Study]) -> Frame {
        let rows = by_variant(studies, |study| &study.estimates);
        let mut columns = self.variants.start_long(&rows, |row| row.variant);
        columns.add(schema::MEASURE, |row| row.found.measure);
        columns.add(schema::ITEM, |row| &row.found.item);
        columns.add(schema::AT, |row| row.found.at);
        columns.add(schema::GAMES, |row| row.found.games);
        columns.add(schema::VALUE, |row| Some(row.found.estimate));
        columns.finish()
    }

    pub fn replays(&self, studies: &[Study]) -> Frame {
        let rows = by_variant(studies, |study| &study.highlights);
        let mut columns = self.variants.start_long(&rows, |row| row.variant);
        columns.add(schema::HIGHLIGHT_KIND, |row| Some(row.found.kind));
        columns.add(schema::STAGE, |_| Stage::Study);
        columns.add(schema::LINE_UP, |row| row.found.line_up as u64);
        columns.add(schema::GAME, |row| row.found.game);
        columns.add(schema::ROUNDS, |row| u64::from(row.found.rounds));
        columns.add(schema::MARGIN, |row| row.found.margin);
        columns.finish()
    }

    /// The games that outside bots forfeited, in any stage, and what they did in the first.
    pub fn forfeits(&self) -> Frame {
        struct Forfeited<'a> {
            agent: Entrant<'a>,
            count: u64,
            first_game: u64,
            reason: &'a str,
        }
        let mut rows = Vec::new();
        for agent in self.played().flat_map(TrialGames::entrants) {
            if let Some(found) = agent.played.observed.tally.forfeits_of(agent.id) {
                rows.push(Forfeited {
                    agent,
                    count: found.count,
                    first_game: first_forfeit(agent.played.observed, agent.id).unwrap_or(found.first_game()),
                    reason: found.reason(),
                });
            }
        }
        let mut columns = self.variants.start_long(&rows, |row| row.agent.played.variant());
        columns.add(schema::STAGE, |row| row.agent.played.trial.stage);
        columns.add(schema::AGENT, |row| row.agent.name);
        columns.add(schema::GAMES, |row| row.agent.played.observed.tally.games);
        columns.add(schema::FORFEITS, |row| row.count);
        columns.add(schema::FIRST_GAME, |row| row.first_game);
        columns.add(schema::REASON, |row| row.reason);
        columns.finish()
    }

    /// How often each line of each priority agent decided. The last row of an agent is its fallback.
    pub fn priority(&self) -> Frame {
        let rows: Vec<PriorityLine<'_>> = self.searched().flat_map(|played| self.priority_lines(played)).collect();
        let mut columns = self.variants.start_long(&rows, |row| row.agent.played.variant());
        columns.add(schema::AGENT, |row| row.agent.name);
        columns.add(schema::LINE, |row| row.rule.is_some().then(|| Value::from(row.index as i64 + 1)));
        columns.add(schema::RULE, |row| row.rule.as_deref().unwrap_or("(fallback)"));
        columns.add(schema::FIRED, |row| row.counts[row.index]);
        columns.add(schema::DECISIONS, |row| row.counts.iter().sum::<u64>());
        columns.finish()
    }

    fn priority_lines(&self, played: TrialGames<'a>) -> Vec<PriorityLine<'a>> {
        let tally = &played.observed.tally;
        let mut lines = Vec::new();
        // Making a setup is slow, and most variants have no priority agent.
        if played.entrants().all(|agent| tally.rule_counts(agent.id).is_empty()) {
            return lines;
        }
        let specs = self.plan.setup(Trial::searched(played.variant())).map(|setup| setup.agents).unwrap_or_default();
        for (agent, spec) in played.entrants().zip(&specs) {
            let rules = spec.lines();
            let counts = tally.rule_counts(agent.id);
            for index in 0..counts.len() {
                lines.push(PriorityLine { agent, index, rule: rules.get(index).map(|&rule| rule.to_owned()), counts });
            }
        }
        lines
    }
}

/// Its number in the trial, where several trainings shared the games.
fn first_forfeit(observed: &Observed, agent: AgentId) -> Option<u64> {
    let trainings = observed.trainings.len() as u32;
    let first = |(replicate, own): (Replicate, &Observed)| {
        Some(replicate.game_of_trial(own.tally.forfeits_of(agent)?.first_game(), trainings))
    };
    Replicate::all(trainings).zip(&observed.trainings).filter_map(first).min()
}

struct PriorityLine<'a> {
    agent: Entrant<'a>,
    index: usize,
    /// `None` for the fallback.
    rule: Option<String>,
    /// How often each of the agent's lines fired.
    counts: &'a [u64],
}

/// Something that the study of a variant found.
struct Studied<'a, T> {
    variant: VariantId,
    found: &'a T,
}

fn by_variant<T>(studies: &[Study], findings: fn(&Study) -> &[T]) -> Vec<Studied<'_, T>> {
    let mut rows = Vec::new();
    for study in studies {
        rows.extend(findings(study).iter().map(|found| Studied { variant: study.variant, found }));
    }
    rows
}
