//! Which card is broken? Each card's value is measured by experiment, and then judged beside its peers.

mod counts;
mod experiment;
mod judgement;
mod peers;

use lab_engine::Name;
use lab_experiment::{Plan, VariantId};
use lab_learn::PlayerCache;
use lab_run::Stopped;
use lab_sim::Taking;
use lab_stats::Confidence;
use lab_text::language::tr;

pub(crate) use self::experiment::seconds;
use self::experiment::{CardExperiment, CardGames};
pub use self::judgement::{CardAlarm, CardNote, CardResult, OddField};
pub use self::peers::PeerRule;
use crate::{Measure, MeasureEstimate};

/// The cards of one variant.
pub struct CardStudy {
    /// Those in which cards were refused.
    pub games: u64,
    /// How each deck's cards were given their peers.
    pub peer_rules: Vec<PeerRule>,
    pub cards: Vec<CardResult>,
}

#[derive(Default)]
pub(crate) struct CardFindings {
    pub cards: Option<CardStudy>,
    /// The same measurements of the actions, in a game in which no move chooses a card.
    pub of_actions: Vec<MeasureEstimate>,
}

pub(crate) fn study(plan: &Plan, variant: VariantId, cache: &PlayerCache<'_>) -> Result<CardFindings, Stopped> {
    let played = CardExperiment::new(plan, variant)
        .and_then(|experiment| experiment.map(|experiment| Ok((experiment.play(cache.stop)?, experiment))).transpose());
    match played {
        Ok(None) => Ok(CardFindings::default()),
        Ok(Some((games, experiment))) if experiment.taking == Taking::Actions => {
            Ok(CardFindings { cards: None, of_actions: of_actions(&games) })
        }
        Ok(Some((games, experiment))) => {
            let decks = peers::decks(plan, experiment.setup(), games.cards());
            let cards = decks.iter().flat_map(|deck| judgement::judge(plan, deck, &games)).collect();
            let peer_rules = decks.into_iter().map(|deck| deck.rule).collect();
            Ok(CardFindings {
                cards: Some(CardStudy { games: games.restricted_games(), peer_rules, cards }),
                of_actions: Vec::new(),
            })
        }
        // A refusal can lead a game where its own agents never go. The rest of the answer stands.
        Err(Stopped::AuxiliaryFault(fault)) => {
            cache.progress.warn(&tr!(
                "the cards are untested, since a game failed while they were being tested: {fault}",
                "カードの検証中にゲームがエラーで止まったため、カードは未検証です: {fault}"
            ));
            Ok(CardFindings::default())
        }
        Err(stopped) => Err(stopped),
    }
}

fn of_actions(games: &CardGames) -> Vec<MeasureEstimate> {
    let of_action = |action: Name| {
        let cost = games.value(action, Confidence::SINGLE);
        Some(MeasureEstimate::new(Measure::BanCost, games.restricted_games() as usize, cost)?.of(action.as_str()))
    };
    games.cards().filter_map(of_action).collect()
}
