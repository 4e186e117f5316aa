//! The end of a training: it settles how the player is to play, and tests it.

use lab_agents::AgentSpec;
use lab_agents::learned::{
    EvaluationScore, FailedComparison, Opponent, Origin, Policy, TrainedPlayer, TrainingRecord, Trend,
};
use lab_agents::registry::{GREEDY, RANDOM};
use lab_engine::Fault;
use lab_run::Stopped;
use lab_sim::{MAX_MOVES, Setup};
use lab_stats::Confidence;
use lab_text::language::tr;
use lab_text::words::grouped;

use super::match_format::MatchFormat;
use super::matches::{Contender, Match, MatchResult};
use super::sampling::GameSize;
use super::trainer::Trainer;

/// The sizes of search that are tried, each against the best so far.
const SIMULATIONS: [u32; 2] = [16, 64];
/// For one game: about a tenth of a second.
const MOST_WORK_OF_A_SEARCH: f64 = 60e6;
const GAMES_WITH_SEARCH: u64 = 120;
/// `greedy` tries every move, which is slow. It is given this many samples, and about this many tries in all.
const SAMPLES_OF_GREEDY: i64 = 2;
const TRIES_OF_GREEDY: f64 = 100_000.0;
/// It is still improving if it is shown to beat its snapshot from halfway by this share of what is left to win.
const IMPROVEMENT: f64 = 0.1;

impl Trainer<'_> {
    /// The games of each match.
    fn evaluation_games(&self) -> u64 {
        (self.schedule().games_done / 70).clamp(120, 2400).next_multiple_of(12)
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
    fn default_rival<'a>(&'a self, policy: &'a Policy) -> Contender<'a> {
        if self.context.job.is_self_play() { Contender::Policy(policy) } else { Contender::Agents }
    }

    pub(crate) fn finish(&self) -> Result<TrainedPlayer, Stopped> {
        let context = self.context;
        let (policy, record) = self.tested().map_err(|stopped| match stopped {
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
        Ok(TrainedPlayer::new(origin, self.checkpoint.layout.clone(), policy, record))
    }

    /// A search makes every game many times as slow. So it is tried only where one wrong move can overturn a verdict, as
    /// in a game without chance, or where the player is weak without it.
    fn tested(&self) -> Result<(Policy, TrainingRecord), Stopped> {
        let record = self.record(&self.policy, &self.policy)?;
        let game_size @ GameSize { has_secrets, sides, .. } = self.checkpoint.game_size;
        let is_wanted = !game_size.has_luck() || record.defeat().is_some();
        let mut best = self.policy.clone();
        if is_wanted && !has_secrets && sides <= 2 && self.context.can_copy_states() {
            for simulations in SIMULATIONS {
                let work = f64::from(simulations) * self.checkpoint.work_per_game;
                let searching = self.policy.searching(simulations);
                if work > MOST_WORK_OF_A_SEARCH || !self.beats(&searching, &best)? {
                    break;
                }
                best = searching;
            }
        }
        Ok(if best.style.simulations == 0 { (best, record) } else { (best.clone(), self.record(&best, &self.policy)?) })
    }

    fn beats(&self, policy: &Policy, rival: &Policy) -> Result<bool, Stopped> {
        let play = |favoured| {
            let others = if self.context.has_one_side() { favoured } else { rival };
            let contest =
                self.contest(&self.context.job.setups, Contender::Policy(favoured), Contender::Policy(others));
            contest.play(self.context.key("search"), GAMES_WITH_SEARCH)
        };
        let result = play(policy)?;
        let par = if self.context.has_one_side() { play(rival)?.wins } else { result.even_wins };
        Ok(result.rate(Confidence::SINGLE).is_some_and(|rate| rate.low > par / result.games as f64))
    }

    /// Its habits are taken from `quick`, which is the same without any search.
    fn record(&self, policy: &Policy, quick: &Policy) -> Result<TrainingRecord, Stopped> {
        let setups = &self.context.job.setups;
        let own_game =
            Match { counts_choices: true, ..self.contest(setups, Contender::Policy(quick), self.default_rival(quick)) };
        let own_game = own_game.play(self.context.key("habits"), self.evaluation_games())?;
        let games = if policy.style.simulations > 0 { GAMES_WITH_SEARCH } else { self.evaluation_games() };
        let mut scores = Vec::new();
        let mut left_out = Vec::new();
        for agent in self.opponents() {
            let setups: Vec<Setup> = setups.iter().map(|setup| setup.with_agents(vec![agent.clone()])).collect();
            let opponent = Opponent::Agent(agent.name.clone());
            let score = |games| self.score(policy, &setups, Contender::Agents, opponent.clone(), games);
            let games = if agent.is(GREEDY) { self.games_against_greedy().min(games) } else { games };
            let is_in_doubt = |score: &EvaluationScore| score.may_be_a_defeat() && !score.is_a_defeat();
            match score(games).and_then(|first| if is_in_doubt(&first) { score(4 * games) } else { Ok(first) }) {
                Ok(score) => scores.push(score),
                // A bot may need settings, or fail at a table that it was not written for.
                Err(Stopped::AuxiliaryFault(fault)) => {
                    left_out.push(FailedComparison { opponent, fault: Some(fault.to_string()) });
                }
                Err(stopped) => return Err(stopped),
            }
        }
        let members = &self.league.members;
        let nearest = |games: u64| (0..members.len()).min_by_key(|&index| members[index].games.abs_diff(games));
        let mut earlier: Vec<usize> =
            [4, 2].into_iter().filter_map(|part| nearest(self.schedule().games_done / part)).collect();
        earlier.dedup();
        for earlier in earlier {
            let rival = Contender::Policy(&self.league.policies[earlier]);
            scores.push(self.score(policy, setups, rival, Opponent::Earlier(members[earlier].games), games)?);
        }
        let endless = scores.extract_if(.., |score| score.endless == score.games);
        left_out.extend(endless.map(|score| FailedComparison { opponent: score.opponent, fault: None }));
        let layout = &self.checkpoint.layout;
        Ok(TrainingRecord {
            games: self.schedule().games_done,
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
            tries_moves: policy.critic.is_some(),
            simulations: policy.style.simulations,
            is_blind: !layout.reads_the_position(),
        })
    }

    fn games_against_greedy(&self) -> u64 {
        let GameSize { decisions, moves, .. } = self.checkpoint.game_size;
        ((TRIES_OF_GREEDY / (decisions * moves * SAMPLES_OF_GREEDY as f64)) as u64).clamp(24, 2400).next_multiple_of(12)
    }

    /// `random`, those that it was trained against, the game's own that are quick, and `greedy`.
    fn opponents(&self) -> Vec<AgentSpec> {
        let game = self.context.game;
        let own = game.info().quick_agents().into_iter().map(|kind| game.agent(kind));
        let mut all = vec![game.agent(RANDOM.name)];
        let greedy = game.agent(GREEDY.name);
        let greedy = AgentSpec { settings: greedy.settings.with("samples", SAMPLES_OF_GREEDY), ..greedy };
        let greedy = self.context.can_copy_states().then_some(greedy);
        for agent in self.context.job.config.against.iter().cloned().chain(own).chain(greedy) {
            if all.iter().all(|other| other.name != agent.name) {
                all.push(agent);
            }
        }
        all
    }

    fn score(
        &self,
        policy: &Policy,
        setups: &[Setup],
        rival: Contender<'_>,
        opponent: Opponent,
        games: u64,
    ) -> Result<EvaluationScore, Stopped> {
        let key = self.context.key("exam");
        // A snapshot that was trained against agents is measured against those too.
        let is_indirect = matches!(opponent, Opponent::Earlier(_)) && !self.context.job.is_self_play();
        let others = if is_indirect { Contender::Agents } else { rival };
        let result = self.contest(setups, Contender::Policy(policy), others).play(key, games)?;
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
