//! The `house` agent: the bot that the game's engineer described.

use lab_engine::{Agent, Fault, Invalid, Luck, Seat, Settings};
use lab_text::language::tr;

use super::board::{Area, Space};
use super::config::Tavern;
use super::state::{Action, Actions, Decision, MAX_MARKETING_HELD, Move, State};

pub struct House {
    /// The pick for each case: the actions taken (5 bits), can cook, can harvest.
    picks: [Action; 128],
}

impl House {
    pub(super) fn new(settings: &Settings) -> Result<Self, Invalid> {
        let named = |name| Action::ALL.into_iter().find(|action| action.name() == name);
        let order: Vec<Action> = settings.texts("order").filter_map(named).collect();
        if let Some(missing) = Action::ALL.into_iter().find(|action| !order.contains(action)) {
            return Err(Invalid::new(tr!("`order` lacks `{}`", "`order` に `{}` がありません", missing.name()))
                .help(tr!("list each of the five actions once", "5つのアクションを1回ずつ並べてください"))
                .under("order"));
        }
        let picks = std::array::from_fn(|case| {
            let free = || order.iter().copied().filter(move |&action| !Actions(case as u8 >> 2).contains(action));
            let useful = |action: &Action| match action {
                Action::Cook => case & 2 != 0,
                Action::Harvest => case & 1 != 0,
                _ => true,
            };
            free().find(useful).or(free().next()).unwrap_or(order[0])
        });
        Ok(Self { picks })
    }

    #[inline(always)]
    fn pick(&self, state: &State) -> Action {
        let can_cook = !state.taken.contains(Action::Cook) && state.display.richest_for(state.me().hand).is_some();
        let case = state.taken.0 << 2 | u8::from(can_cook) << 1 | u8::from(state.on_face_up_tile());
        self.picks[usize::from(case) % self.picks.len()]
    }
}

#[inline(always)]
fn nearest_site(state: &State) -> Space {
    let (sites, mut near) = (state.building_sites(), Area::of(state.me().pawn));
    loop {
        near = near.grown();
        if let Some(site) = (near & sites).next() {
            return site;
        }
    }
}

impl Agent<Tavern> for House {
    #[inline(always)]
    fn choose(&mut self, game: &Tavern, state: &State, _: Seat, _: &mut Luck) -> Result<Move, Fault> {
        let me = state.me();
        Ok(match state.decision {
            Decision::Pick => Move::Pick(self.pick(state)),
            Decision::Serve => state.display.richest_for(me.hand).map_or(Move::Pass, Move::Serve),
            Decision::Walk => Move::Walk(
                state.offers.best(game.tiles_in_reach(state), me.pawn, state.needs()).unwrap_or(Space::START),
            ),
            Decision::Lay => Move::Lay(nearest_site(state)),
            Decision::Gain => Move::Gain(state.needs().highest()),
            Decision::Play if usize::from(me.held) < MAX_MARKETING_HELD => Move::Keep,
            Decision::Play if game.can_pay_for(state, 0) => Move::Play(0),
            Decision::Play if game.can_pay_for(state, 1) => Move::Play(1),
            Decision::Play | Decision::Over => Move::Keep,
            Decision::Pay => Move::Pay(state.needs().lowest_in(me.hand)),
            Decision::Discard => Move::Discard(state.needs().lowest_in(me.hand)),
        })
    }
}
