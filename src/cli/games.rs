//! `lab games`.

use lab_api::{Catalog, Error};
use lab_engine::{GameInfo, Kind, Param, Rivalry, Term, Value};
use lab_experiment::find_game;
use lab_sim::Entry;
use lab_text::language::{Language, japanese_for, tr};
use lab_text::toml;

use super::console::say;

pub(super) fn games(name: Option<&str>, catalog: &Catalog) -> Result<(), Error> {
    let Some(name) = name else {
        let line = |entry: &Entry| format!("{:12} {}", entry.info().name, headline(entry.info()));
        let lines: Vec<String> = catalog.0.entries().iter().map(line).collect();
        return say(&tr!(
            "{}\n\n`lab games NAME` shows one in full.",
            "{}\n\n`lab games NAME` で、そのゲームの詳細を表示します。",
            lines.join("\n")
        ));
    };
    say(&describe(&find_game(name, &catalog.0)?).join("\n"))
}

fn headline(info: &GameInfo) -> String {
    let (least, most) = (info.players.start(), info.players.end());
    let players = if least == most {
        lab_text::words::Noun::Player.counted(*most as u64)
    } else if info.players_except.is_empty() {
        tr!("{least} to {most} players (usually {})", "{least}〜{most}人（標準は{}人）", info.usual_players)
    } else {
        tr!(
            "{} players (usually {})",
            "{}人（標準は{}人）",
            lab_text::words::either(info.table_sizes()),
            info.usual_players
        )
    };
    let sides = match info.rivalry {
        Rivalry::Seats => String::new(),
        Rivalry::Teams => tr!(", in teams", "、チーム戦"),
        Rivalry::Cooperative => tr!(", co-operative", "、協力ゲーム"),
    };
    let lowest =
        if info.lowest_wins { tr!(", lowest score wins", "、得点が低いほうが勝ち") } else { String::new() };
    let [title, summary] = [&info.title, &info.summary].map(|text| in_own_words(info, text));
    tr!("{title}, {players}{sides}{lowest}. {summary}.", "{title}、{players}{sides}{lowest}。{summary}。")
}

/// The game's own Japanese for a text, if that is wanted and it has any.
fn in_own_words(info: &GameInfo, text: &str) -> String {
    Language::current().speak(&info.glossary(), || japanese_for(text)).unwrap_or_else(|| text.to_owned())
}

fn describe(entry: &Entry) -> Vec<String> {
    let info = entry.info();
    let mut lines = vec![headline(info)];
    lines.extend(info.caveat.iter().map(|caveat| in_own_words(info, caveat)));
    lines.push(tr!("\nParameters, under [rules]", "\nパラメータ（[rules] に書きます）"));
    lines.extend(info.params.iter().flat_map(|param| param_lines(info, param, 2)));
    lines.push(tr!("\nAgents (the default is {})", "\nエージェント（既定は {}）", info.default_agent));
    for kind in entry.kinds() {
        lines.push(format!("  {}: {}", kind.name, in_own_words(info, &kind.help)));
        lines.extend(kind.params.iter().flat_map(|param| param_lines(info, param, 4)));
    }
    let metrics = info.metrics.iter().map(|metric| {
        Term::new(&format!("{}{}", if metric.per_seat { "seatN_" } else { "" }, metric.term.name), &metric.term.help)
    });
    let tags = |per_seat| info.tags.iter().filter(move |tag| tag.per_seat == per_seat).map(|tag| tag.term.clone());
    let sections = [
        (
            tr!(
                "Metrics, besides the figures that every game has, such as seat_gap and rounds",
                "指標（seat_gap や rounds など、どのゲームにもあるもの以外）"
            ),
            &metrics.collect(),
        ),
        (
            tr!(
                "Tags of a seat, in columns TAG_VALUE_win_rate and TAG_VALUE_share",
                "プレイヤーのタグ（列 TAG_VALUE_win_rate と TAG_VALUE_share）"
            ),
            &tags(true).collect(),
        ),
        (
            tr!("Tags of the game, in columns TAG_VALUE_share", "ゲームのタグ（列 TAG_VALUE_share）"),
            &tags(false).collect(),
        ),
        (tr!("Actions, for priority rules", "アクション（優先リストで使います）"), &info.actions),
        (tr!("Features of the state", "状態の特徴量"), &info.features),
        (tr!("Features of a move", "手の特徴量"), &info.move_features),
    ];
    for (heading, terms) in sections.into_iter().filter(|(_, terms)| !terms.is_empty()) {
        lines.push(format!("\n{heading}"));
        lines.extend(terms.iter().map(|term| format!("  {:20} {}", term.name, in_own_words(info, &term.help))));
    }
    lines
}

fn param_lines(info: &GameInfo, param: &Param, indent: usize) -> Vec<String> {
    let pad = " ".repeat(indent);
    let default = match (&param.kind, &param.default) {
        (Kind::Deck(_), _) => String::new(),
        (_, Some(default)) => format!(" = {}", default.to_toml()),
        (_, None) if param.is_optional => String::new(),
        (_, None) => tr!(" (required)", "（必須）"),
    };
    let help = in_own_words(info, &param.help);
    let mut lines = vec![format!("{pad}{}{default}: {help} ({})", param.name, kind_words(&param.kind))];
    match &param.kind {
        Kind::Deck(fields) => {
            lines.extend(fields.iter().flat_map(|field| param_lines(info, field, indent + 2)));
            let cards = param.default.iter().flat_map(Value::entries);
            lines.extend(
                cards.map(|(name, card)| format!("{pad}    {}.{} = {}", param.name, toml::key(name), card.to_toml())),
            );
        }
        Kind::Packed(fields) => {
            let field = |(bit, field): (usize, &lab_engine::Field)| {
                tr!(
                    "{pad}  {}.{}.{}: worth {}",
                    "{pad}  {}.{}.{}: 値は {}",
                    param.name,
                    field.group,
                    field.name,
                    1u64 << bit
                )
            };
            lines.extend(fields.iter().enumerate().map(field));
        }
        _ => {}
    }
    lines
}

fn kind_words(kind: &Kind) -> String {
    match kind {
        Kind::Flag => tr!("true or false", "true か false"),
        Kind::Int(range) => tr!("{} to {}", "{}〜{}", range.start(), range.end()),
        Kind::Number(range) if range.end().abs() >= 1e15 => tr!("any number", "任意の数"),
        Kind::Number(range) => tr!("{} to {}, decimals allowed", "{}〜{}、小数も可", range.start(), range.end()),
        Kind::Choice(names) => names.join(" | "),
        Kind::Text => tr!("text", "文字列"),
        Kind::List(item, length) if length.start() == length.end() => {
            tr!("a list of {}: {}", "{}個のリスト: {}", length.end(), kind_words(item))
        }
        Kind::List(item, length) => {
            tr!("a list of {} to {}: {}", "{}〜{}個のリスト: {}", length.start(), length.end(), kind_words(item))
        }
        Kind::Named(item) => tr!("a table by name: {}", "名前ごとの表: {}", kind_words(item)),
        Kind::Deck(_) => tr!("a deck", "デッキ"),
        Kind::Packed(fields) => tr!("0 to {}", "0〜{}", (1u64 << fields.len()) - 1),
        Kind::Agent => tr!("an agent's name or kind", "エージェントの名前か種類"),
    }
}
