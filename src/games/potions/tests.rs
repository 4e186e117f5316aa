use lab_engine::{CardId, Contest, Game, Host, Outcome, Seat, Settings, StackedDeck, Stream, Value};
use serde_json::{Value as Json, json};

use super::config::Potions;
use super::info::info;
use super::protocol::Command;
use super::state::{self, Move, State};

fn game_with(change: impl Fn(Settings) -> Settings) -> Potions {
    Potions::new(2, &change(Settings::defaults(&info().params))).unwrap()
}

fn ids(list: &Json) -> impl Iterator<Item = u8> {
    list.as_array().unwrap().iter().map(|id| id.as_u64().unwrap() as u8)
}

/// Deals the tome and the orders in a transcript's order.
struct Dealer([StackedDeck; 2]);

impl Host for Dealer {
    fn roll(&mut self, _: &str, _: usize) -> usize {
        unreachable!("only cards are drawn")
    }

    fn draw(&mut self, deck: &str, cards: &[CardId]) -> usize {
        self.0[usize::from(deck == "orders")].draw(deck, cards)
    }
}

fn assert_matches(game: &Potions, state: &State, line: &Json, place: &str) {
    let player = |witch: &state::Witch| {
        let spent = witch.book.iter().enumerate().filter(|(slot, _)| !witch.is_ready(*slot));
        json!({
            "inv": witch.stock.tiers(), "score": witch.score, "brewed": witch.brewed,
            "spells": witch.book.iter().map(|known| known.id).collect::<Vec<_>>(),
            "exhausted": spent.map(|(_, known)| known.id).collect::<Vec<_>>(),
        })
    };
    let mut recorded = line["state"].clone();
    for position in (0..2).filter(|&position| line["state"]["bonus_left"][position] == 0) {
        recorded["bonus_value"][position] = 0.into();
    }
    let ours = json!({
        "tome": state.tome.iter().map(|page| [page.spell.0.into(), page.pile]).collect::<Vec<_>>(),
        "orders": state.orders.iter().map(|&order| game.decks.order_id(order)).collect::<Vec<_>>(),
        "bonus_left": state.urgency.map(|bonus| bonus.uses),
        "bonus_value": ([0, 1].map(|position| state.bonus(position).points)),
        "players": state.witches.iter().map(player).collect::<Vec<_>>(),
    });
    assert_eq!(ours, recorded, "{place}");
    let prompts = [0, 1].map(|seat| game.prompt(state, Seat::new(seat)));
    assert!(line["stdin"].is_null() || line["stdin"] == json!(prompts), "{place}: {prompts:?}");
    assert_eq!(json!(prompts.map(|text| crc32fast::hash(text.as_bytes()))), line["stdin_crc32"], "{place}");
}

#[test]
#[ignore = "reads ../shared/data"]
fn every_recorded_game_replays_state_by_state() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/potions");
    let paths = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "jsonl")).collect();
    assert!(paths.len() >= 20);
    let game = game_with(|rules| rules);
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        let lines: Vec<Json> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let [start, turns @ .., end] = lines.as_slice() else { panic!("{path:?} is no transcript") };
        let orders = ids(&start["order_deck"]).map(|id| id - 42);
        let mut dealer = Dealer([StackedDeck::new(ids(&start["tome_deck"])), StackedDeck::new(orders)]);
        let mut state = game.start(&mut dealer);
        assert_matches(&game, &state, start, &format!("{path:?}"));
        for turn in turns {
            let place = format!("{path:?}, turn {}", turn["turn"]);
            for player in 0..2 {
                assert_eq!(game.turn(&state), Some(Seat::new(player)), "{place}");
                let line = turn["actions"][player].as_str();
                let obeyed = line.and_then(Command::parse).map(|command| game.obey(&state, player, command));
                let result = obeyed.map_or("disqualified", |legal| if legal.is_some() { "ok" } else { "ignored" });
                assert_eq!(result, turn["results"][player], "{place}: {line:?}");
                let chosen =
                    line.and_then(|line| game.read(&state, Seat::new(player), line)).or(game.disqualification());
                game.apply(&mut state, chosen.unwrap(), &mut dealer);
            }
            assert_matches(&game, &state, turn, &place);
        }
        let Outcome::Won(winners) = game.outcome(&state) else { panic!("{path:?} is capped") };
        let winner = winners.iter().next().filter(|_| winners.len() == 1).map(Seat::index);
        let scores = state.witches.each_ref().map(|witch| game.final_score(witch));
        assert_eq!(
            json!([state.over, game.rounds(&state), scores, winner]),
            json!([true, end["turns"], end["final_scores"], end["winner"]]),
            "{path:?}"
        );
    }
    let cards: Json = serde_json::from_str(&std::fs::read_to_string(folder.join("cards.json")).unwrap()).unwrap();
    for (id, spell) in game.decks.spells[..42].iter().enumerate() {
        assert_eq!(cards["tome"][id], json!({ "id": id, "delta": spell.delta, "repeatable": spell.repeatable }));
    }
    for (index, order) in game.decks.orders.iter().enumerate() {
        assert_eq!(cards["orders"][index], json!({ "id": 42 + index, "needs": order.needs, "price": order.price }));
    }
}

#[test]
fn lines_parse_as_the_referee_parses_them() {
    for (line, command) in [
        ("cast  78\t2 hello", Some(Command::Cast(78, 2))),
        ("CAST 78 -1", Some(Command::Cast(78, 1))),
        ("Rest now", Some(Command::Rest)),
        (" REST", None),
        ("", None),
        ("BREW -1", None),
        ("BREW 4294967296", None),
        ("CAST 78 4294967296", None),
    ] {
        assert_eq!(Command::parse(line), command, "{line:?}");
    }
}

#[test]
fn tax_from_picks_at_1_and_3_lands_on_the_tome_as_it_then_stands() {
    let (game, mut chance) = (game_with(|rules| rules), Stream::new(0));
    let mut state = game.start(&mut chance);
    let before = state.tome.clone();
    game.resolve(&mut state, [1, 3].map(|position| Move::Learn(before[position].spell)), &mut chance);
    let piles = [0, 2, 4, 5].map(|old| state.tome[state.page_of(before[old].spell)].pile);
    assert_eq!(piles, [2, 1, 1, 0]);
}

#[test]
fn a_handed_spell_is_known_from_the_start_and_stays_in_the_tome() {
    let game =
        game_with(|rules| rules.with("starting_spells", Value::list([Value::list::<i64>([]), Value::list([14])])));
    let state = game.start(&mut Stream::new(0));
    assert_eq!(state.witches.each_ref().map(|witch| witch.book.len()), [4, 5]);
    assert!(game.prompt(&state, Seat::new(1)).contains("\n86 CAST 0 0 0 1 0 -1 -1 1 0\n"));
    assert_eq!(state.tome.len() + state.tome_deck.len(), 42);
}
