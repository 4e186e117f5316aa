//! Why a game has no solution, and what to use in its place.

use lab_engine::{Invalid, Obstacle};
use lab_text::language::tr;
use lab_text::words::grouped;

use super::limits::Limits;

#[derive(Clone, Debug, PartialEq)]
pub enum Unsolved {
    Obstacle(Obstacle),
    /// A seat's best answer to `lab.ask` rests on something that it cannot see.
    SecretInMove,
    /// A game went otherwise than its listed positions say.
    Unfaithful,
    TooLarge,
    Interrupted,
}

impl From<Obstacle> for Unsolved {
    fn from(obstacle: Obstacle) -> Self {
        Self::Obstacle(obstacle)
    }
}

impl Unsolved {
    /// As a refusal of the user's, under [`Limits::FULL`].
    pub fn refusal(&self) -> Invalid {
        let reason = match self {
            Self::Obstacle(Obstacle::Hidden(part)) => tr!(
                "it has hidden information: `hide` changes {part}",
                "隠れた情報があります（`hide` が {part} を書き換えます）"
            ),
            Self::SecretInMove => tr!(
                "it has hidden information: the best answer to a `lab.ask` rests on a local of `play`, such as the move, a die or another seat's answer. If the seat may see that, put it in the state before asking",
                "隠れた情報があります。`lab.ask` への最善の答えが、`play` のローカル変数（手、サイコロの目、ほかのプレイヤーの答えなど）で変わります。見えてよい情報なら、尋ねる前に状態に入れてください"
            ),
            Self::Obstacle(Obstacle::TooManyOutcomes) => tr!(
                "it is too large: chance can take one move, or the set-up, too many ways. Draw fewer cards or dice at a time",
                "大きすぎます。1つの手（または準備）で起こりうる結果が多すぎます。一度に引くカードやサイコロを減らしてください"
            ),
            Self::TooLarge => tr!(
                "it is too large: the solver can go through {} positions, in 2 GiB of memory. Try a smaller board, deck or goal",
                "大きすぎます。調べられるのは{}局面（メモリ 2 GiB）までです。盤、山札、目標点を小さくしてみてください",
                grouped(Limits::FULL.positions)
            ),
            Self::Unfaithful | Self::Obstacle(Obstacle::ReadsField(_) | Obstacle::DrawsFrom(_)) => tr!(
                "a copy of its state does not play as the game does. Keep all that changes in plain tables in the state, and let nothing rest on the order of `pairs`",
                "状態のコピーが、本物のゲームと同じように進みません。変化するものはすべて状態の中の普通のテーブルに入れ、`pairs` の順序に頼らないようにしてください"
            ),
            Self::Obstacle(Obstacle::Unfit(reason)) => reason.clone(),
            Self::Obstacle(Obstacle::Fault(fault)) => {
                return Invalid::new(fault).help(tr!(
                    "the solver tries every move and every roll, so it can reach what other agents never do",
                    "厳密解ではすべての手と出目を試すため、ほかのエージェントでは起きない局面になることがあります"
                ));
            }
            Self::Interrupted => return Invalid::new(tr!("Interrupted.", "中断しました。")),
        };
        Invalid::new(tr!(
            "this game cannot be solved exactly, because {reason}",
            "このゲームは厳密には解けません。{reason}"
        ))
        .help(tr!(
            "for an estimate, seat `learned` or `mcts` with `lab run`",
            "推定でよければ、`learned` か `mcts` を参加させて `lab run` を実行してください"
        ))
    }
}
