//! The contest's text protocol, for outside bots.

use lab_engine::{Contest, Lifetime, Seat};

use super::config::Potions;
use super::state::{Move, State};

fn spaced(numbers: impl IntoIterator<Item = i32>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

/// A line that parses. Whether it is legal is another matter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Brew(usize),
    Cast(usize, usize),
    Learn(usize),
    Rest,
    Wait,
}

impl Command {
    pub fn parse(line: &str) -> Option<Self> {
        let is_digits = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        let number = |word: &str| Some(word).filter(is_digits)?.parse::<i32>().ok().map(|number| number as usize);
        let mut words = line.split_ascii_whitespace().skip_while(|_| line.starts_with(char::is_whitespace));
        Some(match words.next()?.to_ascii_uppercase().as_str() {
            "BREW" => Self::Brew(number(words.next()?)?),
            "CAST" => Self::Cast(number(words.next()?)?, words.next().filter(is_digits).map_or(Some(1), number)?),
            "LEARN" => Self::Learn(number(words.next()?)?),
            "REST" => Self::Rest,
            "WAIT" => Self::Wait,
            _ => return None,
        })
    }
}

impl Potions {
    /// The move that a command asks for, if it is legal.
    pub(super) fn obey(&self, state: &State, player: usize, command: Command) -> Option<Move> {
        let asked = |listed: Move| match listed {
            Move::Brew(order) => Command::Brew(self.decks.order_id(order)),
            Move::Cast { slot, times } => {
                Command::Cast(state.witches[player].book[usize::from(slot)].id.into(), times.into())
            }
            Move::Learn(spell) => Command::Learn(spell.index()),
            Move::Rest => Command::Rest,
            Move::Wait | Move::Disqualified => Command::Wait,
        };
        let mut found = (command == Command::Wait).then_some(Move::Wait);
        self.each_action(state, player, |listed| found = found.or((asked(listed) == command).then_some(listed)));
        found
    }
}

impl Contest<Potions> for Potions {
    fn lifetime(&self) -> Lifetime {
        Lifetime::Game
    }

    fn prompt(&self, state: &State, seat: Seat) -> String {
        let line = |id: usize, kind: &str, delta: [i32; 4], rest: [i32; 5]| {
            format!("{id} {kind} {}\n", spaced(delta.into_iter().chain(rest)))
        };
        let mut cards = Vec::new();
        for (position, &card) in state.orders.iter().enumerate() {
            let (order, bonus) = (&self.decks.orders[card.index()], state.bonus(position));
            let rest = [order.price + bonus.points, bonus.points, bonus.uses, 0, 0];
            cards.push(line(self.decks.order_id(card), "BREW", order.needs.map(|count| -count), rest));
        }
        for (position, page) in (0..).zip(&state.tome) {
            let spell = &self.decks.spells[page.spell.index()];
            cards.push(line(
                page.spell.index(),
                "LEARN",
                spell.delta,
                [0, position, page.pile, 0, spell.repeatable.into()],
            ));
        }
        let witches = [&state.witches[seat.index()], &state.witches[1 - seat.index()]];
        for (witch, kind) in witches.into_iter().zip(["CAST", "OPPONENT_CAST"]) {
            for (slot, known) in witch.book.iter().enumerate() {
                let spell = &self.decks.spells[known.spell.index()];
                let rest = [0, -1, -1, witch.is_ready(slot).into(), spell.repeatable.into()];
                cards.push(line(known.id.into(), kind, spell.delta, rest));
            }
        }
        let [mine, theirs] = witches.map(|witch| spaced(witch.stock.tiers().into_iter().chain([witch.score])));
        format!("{}\n{}{mine}\n{theirs}\n", cards.len(), cards.concat())
    }

    /// An illegal command only wastes the turn.
    fn read(&self, state: &State, seat: Seat, line: &str) -> Option<Move> {
        Command::parse(line).map(|command| self.obey(state, seat.index(), command).unwrap_or(Move::Wait))
    }

    fn disqualification(&self) -> Option<Move> {
        Some(Move::Disqualified)
    }
}
