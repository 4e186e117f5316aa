//! The end of a training: it selects the best snapshot of the league, and evaluates it.

use lab_agents::AgentSpec;
use lab_agents::learned::{
    EvaluationScore, FailedComparison, Network, Opponent, Origin, TrainedPlayer, TrainingRecord, Trend,
};
use lab_engine::Fault;
use lab_run::Stopped;
use lab_sim::{MAX_MOVES, Setup};
use lab_stats::Confidence;
use lab_text::language::tr;
use lab_text::words::grouped;

use super::match_format::MatchFormat;
use super::matches::{Contender, Match, MatchResult};
use super::trainer::Trainer;

/// The latest members of the league, of which the best is kept.
const CANDIDATES: usize = 4;
/// It is still improving if it is shown to beat its snapshot from halfway by this share of what is left to win.
const IMPROVEMENT: f64 = 0.1;

impl Trainer<'_> {
    /// The games of each match.
    fn evaluation_games(&self) -> u64 {
        (self.checkpoint.games / 80).clamp(120, 2400).next_multiple_of(12)
    }

    fn contest<'a>(&'a self, setups: &'a [Setup], favoured: Contender<'a>, others: Contender<'a>) -> Match<'a> {
        Match {
            game: self.context.game,
            setups,
            layout: &self.checkpoint.layout,
            favoured,
            others,
            format: MatchFormat::like_training(self.checkpoint.game_size.max_moves),
            counts_choices: false,
            stop: self.context.stop,
        }
    }

    /// With no opponent of its own kind, a player is judged against the agents that it was trained to beat.
    fn default_rival<'a>(&'a self, network: &'a Network) -> Contender<'a> {
        if self.context.job.is_self_play() { Contender::unbanned(network) } else { Contender::Agents }
    }

    pub(crate) fn finish(self) -> Result<TrainedPlayer, Stopped> {
        let context = self.context;
        let evaluated = self.best().and_then(|best| Ok((best, self.record(&self.league.networks[best])?)));
        let (best, record) = evaluated.map_err(|stopped| match stopped {
            Stopped::AuxiliaryFault(fault) => context.failed(&fault),
            other => other,
        })?;
        if record.scores.is_empty() {
            return Err(Stopped::AuxiliaryFault(Fault::new(tr!(
                "none of the games that tested `{}` ended, and a game can have at most {} decisions. Check that the rules end the game, and make it shorter if it needs more. If only good play ends it, give it a `score` that shows progress, or the player more `games`",
                "`{}` の強さを測るゲームが1つも終わりませんでした。1ゲームの選択は最大{}回です。ルールにゲームの終わりがあることを確認し、それより長いゲームは短くしてください。上手にプレイしないと終わらないゲームなら、進み具合を表す `score` を加えるか、`games` を増やしてください",
                context.job.agents[0],
                grouped(MAX_MOVES.into())
            ))));
        }
        let origin = Origin::new(context.game.info(), context.players(), &context.job.rules());
        let Self { checkpoint, mut league, .. } = self;
        Ok(TrainedPlayer::new(origin, checkpoint.layout, league.networks.swap_remove(best), record))
    }

    /// The last member, unless another is shown to do better against the league.
    fn best(&self) -> Result<usize, Stopped> {
        let networks = &self.league.networks;
        let field: Vec<&Network> = networks.iter().rev().step_by(2).collect();
        // A short training may be of very long games, so choosing must not cost far more than it did.
        let games = (2 * self.evaluation_games()).min(self.checkpoint.games / 2);
        let games = (games / field.len() as u64).next_multiple_of(12);
        let mut rates = Vec::new();
        for candidate in (0..networks.len()).rev().take(CANDIDATES) {
            let mut total = MatchResult::default();
            for (index, rival) in (0..).zip(&field) {
                let contest = self.contest(
                    &self.context.job.setups,
                    Contender::unbanned(&networks[candidate]),
                    self.default_rival(rival),
                );
                total.merge(contest.play(self.context.key("final").child(index), games)?);
            }
            rates.extend(total.rate(Confidence::SINGLE).map(|rate| (candidate, rate)));
        }
        let &(last, of_last) = &rates[0];
        let better = rates.iter().filter(|(_, rate)| rate.minus(of_last).low > 0.0);
        Ok(better.max_by(|a, b| a.1.value.total_cmp(&b.1.value)).map_or(last, |&(candidate, _)| candidate))
    }

    fn record(&self, network: &Network) -> Result<TrainingRecord, Stopped> {
        let setups = &self.context.job.setups;
        let own_game = Match {
            counts_choices: true,
            ..self.contest(setups, Contender::unbanned(network), self.default_rival(network))
        };
        let own_game = own_game.play(self.context.key("habits"), self.evaluation_games())?;
        let mut scores = Vec::new();
        let mut left_out = Vec::new();
        for agent in self.opponents() {
            let setups: Vec<Setup> = setups.iter().map(|setup| setup.with_agents(vec![agent.clone()])).collect();
            let opponent = Opponent::Agent(agent.name);
            match self.score(network, &setups, Contender::Agents, opponent.clone()) {
                Ok(score) => scores.push(score),
                // A bot may need settings, or fail at a table that it was not written for.
                Err(Stopped::AuxiliaryFault(fault)) => {
                    left_out.push(FailedComparison { opponent, fault: Some(fault.to_string()) });
                }
                Err(stopped) => return Err(stopped),
            }
        }
        let members = &self.league.members;
        for earlier in [members.len() / 4, members.len() / 2].into_iter().filter_map(|count| count.checked_sub(1)) {
            let rival = Contender::unbanned(&self.league.networks[earlier]);
            scores.push(self.score(network, setups, rival, Opponent::Earlier(members[earlier].games))?);
        }
        let endless = scores.extract_if(.., |score| score.endless == score.games);
        left_out.extend(endless.map(|score| FailedComparison { opponent: score.opponent, fault: None }));
        let layout = &self.checkpoint.layout;
        Ok(TrainingRecord {
            games: self.checkpoint.games,
            variants: setups.len(),
            players: self.context.players(),
            has_one_side: self.context.has_one_side(),
            has_opponents: !self.context.job.is_self_play(),
            most_moves: self.checkpoint.game_size.max_moves,
            trend: scores
                .last()
                .filter(|score| matches!(score.opponent, Opponent::Earlier(_)))
                .map_or(Trend::Unknown, trend),
            scores,
            left_out,
            habits: own_game.choices.habits(),
            is_blind: !layout.reads_the_position(),
        })
    }

    /// `random`, those that it was trained against, and the game's own that are quick.
    fn opponents(&self) -> Vec<AgentSpec> {
        let game = self.context.game;
        let own = game.info().quick_agents().into_iter().map(|kind| game.agent(kind));
        let mut all = vec![game.agent(lab_agents::registry::RANDOM.name)];
        for agent in self.context.job.config.against.iter().cloned().chain(own) {
            if all.iter().all(|other| other.name != agent.name) {
                all.push(agent);
            }
        }
        all
    }

    fn score(
        &self,
        network: &Network,
        setups: &[Setup],
        rival: Contender<'_>,
        opponent: Opponent,
    ) -> Result<EvaluationScore, Stopped> {
        let key = self.context.key("exam");
        // A snapshot that was trained against agents is measured against those too.
        let is_indirect = matches!(opponent, Opponent::Earlier(_)) && !self.context.job.is_self_play();
        let others = if is_indirect { Contender::Agents } else { rival };
        let result = self.contest(setups, Contender::unbanned(network), others).play(key, self.evaluation_games())?;
        let par = if is_indirect || self.context.has_one_side() {
            self.contest(setups, rival, others).play(key, result.games)?.wins
        } else {
            result.even_wins
        };
        let MatchResult { games, wins, endless, .. } = result;
        Ok(EvaluationScore { opponent, games, wins, par: par / games as f64, endless })
    }
}

fn trend(against_halfway: &EvaluationScore) -> Trend {
    let EvaluationScore { games, wins, par, .. } = *against_halfway;
    let rate = lab_stats::rate(wins, games as f64, Confidence::SINGLE);
    let is_better = rate.is_some_and(|rate| rate.low > par + (IMPROVEMENT * (1.0 - par)).max(0.02));
    if is_better { Trend::Improving } else { Trend::Settled }
}
