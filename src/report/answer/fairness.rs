//! How fair the seats, the turns or the teams are, or why the games cannot say.

use lab_results::{NoVerdict, Row};
use lab_text::language::tr;

use crate::numbers::Scale;
use crate::passage::Passage::{Aside, Lead};
use crate::passage::{Detail, Passage};
use crate::sides::{Balance, SideKind};
use crate::terms::nobody_won;
use crate::view::View;

/// `verdict` opens the first sentence.
pub(super) fn fairness(
    view: &View<'_>,
    row: Row<'_>,
    balance: &Balance,
    verdict: &str,
    detail: Detail,
) -> Vec<Passage> {
    let reason = view.no_verdict(row);
    if reason == Some(NoVerdict::UndeclaredTeams) {
        // The seats' rates are parts of shared wins, and would only mislead.
        let lead = tr!(
            "{verdict}: seats win together, as teams do, but the game declares no teams.",
            "{verdict}。複数の席がチームのように一緒に勝っていますが、チームが宣言されていません。"
        );
        return [Lead(lead)].into_iter().chain(remedy(view, reason)).collect();
    }
    if reason == Some(NoVerdict::WeakPlayers) {
        return [Lead(tr!("{verdict}.", "{verdict}。"))].into_iter().chain(remedy(view, reason)).collect();
    }
    if reason == Some(NoVerdict::Beaten) {
        let lead = Lead(tr!("{verdict}: {}.", "{verdict}。{}。", view.beaten_words()));
        let own = Some(tr!("Among themselves, {}", "学習プレイヤー同士では、{}", balance.finding()));
        let asides =
            [own, view.spread_words(row)].into_iter().flatten().map(|words| Aside(tr!("{words}.", "{words}。")));
        return [lead].into_iter().chain(asides).chain(remedy(view, reason)).collect();
    }
    if reason == Some(NoVerdict::NobodyWins) {
        let lead = tr!("{verdict}: {}.", "{verdict}。{}。", nobody_won());
        return [Lead(lead)].into_iter().chain(remedy(view, reason)).collect();
    }
    let gap = balance.gap.filter(|_| balance.verdict.is_some()).map(|gap| Scale::Points.full(gap));
    let mut finding = match &balance.sides[..] {
        [only] => tr!("only {} played", "現れたのは{}だけです", only.name),
        _ if balance.is_disputed => view.disagreement_words(row),
        _ => balance.finding(),
    };
    if let Some(gap) = gap.as_ref().filter(|_| detail == Detail::Brief) {
        finding += &tr!(". The gap is {gap}", "。差は{gap}です");
    }
    let mut lines = vec![Lead(tr!("{verdict}: {finding}.", "{verdict}。{finding}。"))];
    lines.extend(gap.filter(|_| detail > Detail::Brief).map(|gap| Aside(gap_words(view, balance, &gap))));
    lines.extend(remedy(view, reason));
    lines
}

fn gap_words(view: &View<'_>, balance: &Balance, gap: &str) -> String {
    let tolerance = Scale::Points.exact(view.goal.tolerance);
    match balance.side_kind {
        SideKind::Seats => tr!(
            "The gap between the best and worst seat is {gap}; up to {tolerance} is fair.",
            "最も有利な手番と不利な手番の差は{gap}です。{tolerance}以内なら公平とみなします。"
        ),
        SideKind::Turns | SideKind::LeastEven => tr!(
            "The gap between the best and worst place in the order of play is {gap}; up to {tolerance} is fair.",
            "最も有利な行動順と不利な行動順の差は{gap}です。{tolerance}以内なら公平とみなします。"
        ),
        SideKind::Teams if balance.has_targets => tr!(
            "Measured from their aims, the gap between the teams is {gap}; up to {tolerance} is fair.",
            "目標を基準にしたチーム間の差は{gap}です。{tolerance}以内なら公平とみなします。"
        ),
        SideKind::Teams => tr!(
            "The gap between the best and worst team is {gap}; up to {tolerance} is fair.",
            "最も有利なチームと不利なチームの差は{gap}です。{tolerance}以内なら公平とみなします。"
        ),
    }
}

/// What stands in the way of a verdict, and what to change.
pub(crate) fn remedy(view: &View<'_>, reason: Option<NoVerdict>) -> Option<Passage> {
    Some(Aside(match reason? {
        NoVerdict::OneSide => return None,
        NoVerdict::Beaten => view.advice_on_players()?,
        NoVerdict::NobodyWins => tr!(
            "Check that the rules name a winner (in a script, `winners`), and that these agents can win.",
            "ルールが勝者を決めているか（スクリプトでは `winners`）、このエージェントで勝てるかを確認してください。"
        ),
        NoVerdict::SkillInSeats => tr!(
            "Unlike agents kept to their own seats or opponents, so the gap mixes seat and skill. For a verdict, use one agent, or seating = \"rotate\" with no more agents than seats.",
            "異なるエージェントの席や相手が固定されているため、勝率差には席の有利さと腕前の両方が含まれます。判定するには、エージェントを1種類にするか、席数以下のエージェントで seating = \"rotate\" を指定してください。"
        ),
        NoVerdict::WeakPlayers => tr!(
            "The learned player loses to a simple bot, so its games may say nothing of good play. Give it more `games`, or seat that bot in its place.",
            "学習プレイヤーが単純なボットに負けるため、上手なプレイでも同じ結果になるとは言えません。`games` を増やすか、代わりにそのボットを参加させてください。"
        ),
        NoVerdict::UndeclaredTeams => tr!(
            "Each such win is counted as a tie. Declare `game.team`, or `game.cooperative = true` if all win or all lose.",
            "このままでは、その勝利が引き分けとして数えられます。`game.team` を宣言してください。全員で勝敗をともにするなら `game.cooperative = true` です。"
        ),
    }))
}
