//! Chooses how to solve a game, and does so.

use lab_engine::{Abstraction, Expansion, Finish, Obstacle, Position, Seat, Side, Successor};

use super::graph::{Graph, Listing, Node};
use super::limits::Limits;
use super::perfect_play::{Chances, Method, Opening, PerfectPlay};
use super::policy_iteration::{Policy, value_of_move};
use super::proof::{Proofs, Prover};
use super::refusal::Unsolved;
use super::rules::Rules;
use super::sampling;
use super::solved::{Known, SolvedGame};

/// Figures are rounded to this many parts of 1, below which they are noise.
const STEPS: f64 = 1e7;

/// What a method finds.
struct Findings {
    known: Known,
    chances: Chances,
    /// For each way that the game can be set up.
    of_starts: Vec<f64>,
    /// For each move of the first position, if there is only one.
    of_openings: Vec<f64>,
}

/// The game once it is set up.
struct Start {
    setup: Expansion,
    /// That of each of its branches, unless the game is over already.
    expansions: Vec<Option<Expansion>>,
}

pub fn solve_game(rules: &dyn Rules, players: usize, limits: Limits) -> Result<SolvedGame, Unsolved> {
    let mut abstraction = Abstraction::default();
    let mut has_doubted = false;
    loop {
        match solve_with(rules, &abstraction, players, limits) {
            Err(Unsolved::Obstacle(obstacle)) if abstraction.overcome(&obstacle) => {}
            Err(Unsolved::Unfaithful) if !abstraction.keeps_everything => abstraction.keeps_everything = true,
            // The seat may see it in a field that the rules never read.
            Err(Unsolved::SecretInMove) if !abstraction.keeps_everything => {
                (abstraction.keeps_everything, has_doubted) = (true, true)
            }
            Err(Unsolved::TooLarge) if has_doubted => return Err(Unsolved::SecretInMove),
            solved => return solved,
        }
    }
}

fn solve_with(
    rules: &dyn Rules,
    abstraction: &Abstraction,
    players: usize,
    limits: Limits,
) -> Result<SolvedGame, Unsolved> {
    let opponents = rules.own().opponents()?;
    let has_chance = sampling::test(rules.own(), abstraction)?;
    if sampling::has_more_than(rules.own(), abstraction, if has_chance { limits.positions } else { limits.provable() })?
    {
        return Err(Unsolved::TooLarge);
    }
    let start = Start::new(rules, abstraction, limits)?;
    let list = |limits| by_listing(&Listing { rules, abstraction, limits, known: &|_| None }, &start);
    let or_else = |found: Result<Findings, Unsolved>, next: &dyn Fn() -> Result<Findings, Unsolved>| match found {
        Err(Unsolved::TooLarge) => next(),
        found => found,
    };
    let findings = if has_chance {
        list(limits)
    } else {
        let if_small = list(Limits { positions: limits.worth_listing(), ..limits });
        let proved = or_else(if_small, &|| by_proof(rules, abstraction, limits, &start));
        let is_listable = || Ok::<_, Unsolved>(!sampling::has_more_than(rules.own(), abstraction, limits.positions)?);
        or_else(proved, &|| if is_listable()? { list(limits) } else { Err(Unsolved::TooLarge) })
    }?;

    let side_of = |seat| if opponents.first.contains(seat) { Side::First } else { Side::Second };
    let sides: Vec<Side> = Seat::all(players).map(side_of).collect();
    let Chances { first, second, draw, nobody, endless } = findings.chances;
    // Alone against the game, to go on for ever is no draw.
    let (draw, nobody) = if sides.contains(&Side::Second) { (draw, nobody) } else { (0.0, draw + nobody) };
    let [first, second, draw, nobody, endless] = [first, second, draw, nobody, endless].map(rounded);
    let play = PerfectPlay {
        method: if matches!(findings.known, Known::Values(_)) { Method::EveryPosition } else { Method::Proof },
        positions: findings.known.len() as u64,
        chances: Chances { first, second, draw, nobody, endless },
        sides,
        teams: opponents.teams,
        starters_lead: start.starters_lead(&findings.of_starts).map(rounded),
        opener: start.only().map(|(_, expansion)| expansion.mover),
        openings: openings(rules, abstraction, &start, &findings.of_openings)?,
    };
    Ok(SolvedGame::new(play, abstraction.clone(), findings.known))
}

fn rounded(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * STEPS).round() / STEPS + 0.0
}

impl Start {
    fn new(rules: &dyn Rules, abstraction: &Abstraction, limits: Limits) -> Result<Self, Unsolved> {
        let mut setup = rules.own().expand(abstraction, None)?;
        // Chance may set the game up in one way by several roads.
        let branches = &mut setup.moves[0].branches;
        let key = |successor: &Successor| position_of(successor).map(|position| position.key);
        branches.sort_by_key(|branch| key(&branch.successor));
        branches.dedup_by(|later, kept| {
            let is_same = key(&later.successor).is_some() && key(&later.successor) == key(&kept.successor);
            kept.probability += if is_same { later.probability } else { 0.0 };
            is_same
        });
        if branches.len() as u64 > limits.positions / 10 {
            return Err(Obstacle::TooManyOutcomes.into());
        }
        let expand = |position| rules.own().expand(abstraction, Some(position));
        let expansions = branches.iter().map(|branch| position_of(&branch.successor).map(expand).transpose());
        Ok(Self { expansions: expansions.collect::<Result<_, _>>()?, setup })
    }

    fn probabilities(&self) -> impl Iterator<Item = f64> {
        self.setup.moves[0].branches.iter().map(|branch| branch.probability)
    }

    /// The first position, unless that is left to chance.
    fn only(&self) -> Option<(&Position, &Expansion)> {
        let ([branch], [expansion]) = (&self.setup.moves[0].branches[..], &self.expansions[..]) else { return None };
        position_of(&branch.successor).zip(expansion.as_ref())
    }

    fn starters_lead(&self, values: &[f64]) -> Option<f64> {
        let signs = || self.expansions.iter().map(|expansion| expansion.as_ref().map_or(0.0, |it| it.mover.sign()));
        let varies = signs().any(|sign| sign > 0.0) && signs().any(|sign| sign < 0.0);
        varies.then(|| {
            signs().zip(values).zip(self.probabilities()).map(|((sign, value), chance)| sign * value * chance).sum()
        })
    }
}

fn position_of(successor: &Successor) -> Option<&Position> {
    if let Successor::Open(position) = successor { Some(position) } else { None }
}

fn by_listing(listing: &Listing<'_>, start: &Start) -> Result<Findings, Unsolved> {
    let graph = listing.graph(start.setup.clone())?;
    let policy = Policy::best(&graph);
    ensure_nothing_secret(&graph, &policy.values)?;
    let [first, second, both, nobody] = Finish::ALL.map(|finish| policy.chance_of(Node::of(finish)));
    let endless = 1.0 - first - second - both - nobody;
    let starts = graph.successors(Node::ROOT);
    let of_openings = graph.moves(starts[0]).map(|opening| value_of_move(&graph, &policy.values, opening)).collect();
    Ok(Findings {
        chances: Chances { first, second, draw: both + endless, nobody, endless },
        of_starts: starts.iter().map(|start| policy.values[start.index()]).collect(),
        of_openings,
        known: Known::Values(graph.nodes.iter().map(|(&key, node)| (key, policy.values[node.index()])).collect()),
    })
}

/// Positions that look alike to their mover must have a best move in common, or it could not play as well as was found.
fn ensure_nothing_secret(graph: &Graph, values: &[f64]) -> Result<(), Unsolved> {
    let is_best = |node: Node, place: usize| {
        let value = |of_move| graph.movers[node.index()].sign() * value_of_move(graph, values, of_move);
        graph
            .moves(node)
            .nth(place)
            .is_some_and(|own| graph.moves(node).all(|other| value(other) < value(own) + 1.0 / STEPS))
    };
    let has_common_move = |alike: &Vec<Node>| {
        (0..graph.moves(alike[0]).len()).any(|place| alike.iter().all(|&node| is_best(node, place)))
    };
    if graph.views.values().all(has_common_move) { Ok(()) } else { Err(Unsolved::SecretInMove) }
}

fn by_proof(rules: &dyn Rules, abstraction: &Abstraction, limits: Limits, start: &Start) -> Result<Findings, Unsolved> {
    let only = start.only().map(|(_, expansion)| expansion);
    let moves = &only.unwrap_or(&start.setup).moves;
    if only.is_some() && moves.iter().any(|opening| opening.branches.len() != 1) {
        return Err(Unsolved::TooLarge);
    }
    let successors: Vec<&Successor> =
        moves.iter().flat_map(|it| &it.branches).map(|branch| &branch.successor).collect();
    let mut proofs = Proofs::default();
    let results = Prover::new(rules, abstraction, limits, &mut proofs).results(&successors)?;
    let best_for = |mover: Side| mover.sign() * results.iter().map(|result| mover.sign() * result).fold(-1.0, f64::max);
    let (of_starts, of_openings) = match only {
        Some(first) => (vec![best_for(first.mover)], results),
        None => (results, Vec::new()),
    };
    let chance_of = |result: f64| {
        of_starts
            .iter()
            .zip(start.probabilities())
            .filter(|(value, _)| **value == result)
            .map(|(_, chance)| chance)
            .sum()
    };
    let chances =
        Chances { first: chance_of(1.0), second: chance_of(-1.0), draw: chance_of(0.0), nobody: 0.0, endless: 0.0 };
    Ok(Findings { known: Known::Bounds(proofs), chances, of_starts, of_openings })
}

fn openings(
    rules: &dyn Rules,
    abstraction: &Abstraction,
    start: &Start,
    values: &[f64],
) -> Result<Vec<Opening>, Unsolved> {
    let Some((position, expansion)) = start.only() else { return Ok(Vec::new()) };
    let opening = |(words, value): (String, &f64)| Opening { words, lead: rounded(expansion.mover.sign() * value) };
    let mut openings: Vec<Opening> =
        rules.own().move_words(abstraction, position)?.into_iter().zip(values).map(opening).collect();
    openings.sort_by(|a, b| b.lead.total_cmp(&a.lead));
    Ok(openings)
}
