//! Reads the table that a script returns into a [`GameInfo`].

use lab_agents::{Needs, registry};
use lab_engine::{AgentKind, GameInfo, Invalid, Metric, Pace, Rivalry, Tag, Term, Unit, suggest};
use lab_text::language::tr;
use mlua::{Table, Value as Luau};

use super::declared::Declared;
use super::params;
use super::source::{EXTENSION, READING_VERSION, Script};
use super::table_sizes::TableSizes;

const REQUIRED: [&str; 2] = ["setup", "play"];
const OPTIONAL: [&str; 10] =
    ["turn", "score", "winners", "team", "rounds", "describe", "hide", "check", "view", "secret"];
const DATA: [&str; 22] = [
    "face_up",
    "moves",
    "title",
    "summary",
    "caveat",
    "players",
    "cooperative",
    "lowest_wins",
    "tags",
    "game_tags",
    "params",
    "agents",
    "default_agent",
    "actions",
    "features",
    "move_features",
    "metrics",
    "events",
    "components",
    "names",
    "sentences",
    "japanese",
];

fn words_for(name: &str, words: &Luau) -> Result<(String, String), Invalid> {
    let words =
        words.as_string().ok_or_else(|| Invalid::new(tr!("this must be text", "ここには文字列を書いてください")))?;
    Ok((name.to_owned(), words.to_string_lossy()))
}

fn help(spec: Option<&Declared<'_>>) -> Result<String, Invalid> {
    Ok(spec.map(|spec| spec.text("help")).transpose()?.flatten().unwrap_or_default())
}

fn rivalry(game: &Declared<'_>) -> Result<Rivalry, Invalid> {
    let has_teams = game.has_function("team")?;
    if !game.flag("cooperative")? {
        return Ok(if has_teams { Rivalry::Teams } else { Rivalry::Seats });
    }
    if has_teams {
        let help = tr!(
            "in a co-operative game all win or all lose. For a traitor, keep `team` and remove `cooperative`",
            "協力ゲームでは、全員が勝つか全員が負けます。裏切り者がいるゲームなら、`team` を残して `cooperative` を削除してください"
        );
        return Err(Invalid::new(tr!(
            "a game cannot have both `cooperative` and `team`",
            "`cooperative` と `team` は同時には使えません"
        ))
        .help(help)
        .under("team"));
    }
    let help = tr!(
        "a co-operative game needs it to say whether the players won: return true or false",
        "協力ゲームでは、プレイヤーが勝ったかどうかをこの関数で決めます。true か false を返してください"
    );
    game.require_function("winners").map_err(|invalid| invalid.help(help))?;
    Ok(Rivalry::Cooperative)
}

fn actions(game: &Declared<'_>, script: &Script) -> Result<Vec<Term>, Invalid> {
    const OF_OPTIONS: &str = "choose";
    let mut actions: Vec<Term> = game.texts("actions")?.iter().map(|name| Term::new(name, "")).collect();
    if script.asks() && !actions.is_empty() && actions.iter().all(|action| action.name != OF_OPTIONS) {
        actions.push(Term {
            is_implied: true,
            ..Term::new(
                OF_OPTIONS,
                &tr!("an option of `lab.ask` that has no action", "`lab.ask` の選択肢のうち、アクションのないもの"),
            )
        });
    }
    Ok(actions)
}

fn tags(game: &Declared<'_>) -> Result<Vec<Tag>, Invalid> {
    let mut tags = game.functions("tags", &["value", "help"], |name, spec| Ok(Tag::of_seat(name, &help(spec)?)))?;
    let of_game = game.functions("game_tags", &["value", "help"], |name, spec| {
        if tags.iter().any(|tag| tag.name() == name) {
            return Err(Invalid::new(tr!("`tags` has this name too", "`tags` にも同じ名前があります"))
                .help(tr!("rename one of them", "どちらかの名前を変えてください")));
        }
        Ok(Tag::of_game(name, &help(spec)?))
    })?;
    tags.extend(of_game);
    Ok(tags)
}

pub(crate) fn info(script: &Script, table: &Table) -> Result<GameInfo, Invalid> {
    let game = Declared::new(table, &[REQUIRED.as_slice(), &OPTIONAL, &DATA].concat())?;
    REQUIRED.into_iter().try_for_each(|key| game.require_function(key))?;
    OPTIONAL.into_iter().try_for_each(|key| game.has_function(key).map(drop))?;
    match game.get("moves") {
        Luau::Function(_) => {}
        Luau::Table(list) if list.raw_len() > 0 => {}
        _ => {
            return Err(Invalid::new(tr!(
                "this must be a function, or a list of at least one move",
                "ここには関数か、手を1つ以上含むリストを書いてください"
            ))
            .under("moves"));
        }
    }
    if !game.has_function("winners")? {
        game.require_function("score").map_err(|invalid| {
            invalid.help(tr!(
                "a game needs `score`, `winners` or both",
                "ゲームには `score` と `winners` の少なくとも一方が必要です"
            ))
        })?;
    }
    game.each("components", |_, value| {
        value.as_function().map(drop).ok_or_else(|| {
            Invalid::new(tr!(
                "this must be a function that counts those in use",
                "ここには、使用中の個数を数える関数を書いてください"
            ))
        })
    })?;
    if !game.get("face_up").is_boolean() {
        game.texts("face_up").map_err(|invalid| {
            invalid.help(tr!(
                "name parts of the state, as in {{ \"row\" }}, or write true for all of it",
                "{{ \"row\" }} のように状態の項目名を並べるか、すべてなら true と書いてください"
            ))
        })?;
    }
    let sizes = TableSizes::declared(&game).map_err(|invalid| invalid.under("players"))?;
    let term = |name: &str, spec: Option<&Declared<'_>>| Ok(Term::new(name, &help(spec)?));
    let mut metrics = game.functions("metrics", &["value", "help", "rate", "per_seat"], |name, spec| {
        let flag = |key| spec.map_or(Ok(false), |spec| spec.flag(key));
        let metric = Metric::new(name, if flag("rate")? { Unit::Rate } else { Unit::Amount }, &help(spec)?);
        Ok(if flag("per_seat")? { metric.per_seat() } else { metric })
    })?;
    metrics.extend(
        game.texts("events")?
            .iter()
            .map(|name| Metric::new(name, Unit::Amount, &tr!("events a game", "1ゲームあたりの発生回数"))),
    );
    let title = game.text("title")?.unwrap_or_else(|| script.name.trim_end_matches(EXTENSION).to_owned());
    let mut info = GameInfo {
        summary: game.text("summary")?.unwrap_or_else(|| tr!("A scripted game", "スクリプトで書かれたゲーム")),
        caveat: game.text("caveat")?,
        version: script.hash,
        reading_version: READING_VERSION,
        usual_players: sizes.usual,
        players_except: sizes.range().filter(|size| !sizes.allowed.contains(size)).collect(),
        rivalry: rivalry(&game)?,
        lowest_wins: game.flag("lowest_wins")?,
        tags: tags(&game)?,
        params: params::declared(&game, "params", &["players", "replace_decks"])?,
        metrics,
        actions: actions(&game, script)?,
        features: game.functions("features", &["value", "help"], term)?,
        move_features: game.functions("move_features", &["value", "help"], term)?,
        pace: Pace::Moderate,
        names: game.each("names", words_for)?,
        sentences: game.each("sentences", words_for)?,
        japanese: game.each("japanese", words_for)?,
        ..GameInfo::new(&script.name, &title, sizes.range())
    };
    info.agents = game.functions("agents", &["choose", "help", "params"], |name, spec| {
        let own = spec.map_or(Ok(Vec::new()), |spec| params::declared(spec, "params", &[]))?;
        Ok(AgentKind::new(name, &help(spec)?, own))
    })?;
    registry::check_names(&info)?;
    info.default_agent = game.text("default_agent")?.unwrap_or_else(|| registry::RANDOM.name.to_owned());
    let kinds = registry::kinds(&info);
    // The default agent is the default fallback, so it cannot need one itself.
    let stands_alone = |name: &&str| registry::find(name).is_none_or(|kind| kind.needs != Needs::Fallback);
    let known: Vec<&str> = kinds.iter().map(|kind| kind.name.as_str()).filter(stands_alone).collect();
    if !known.contains(&info.default_agent.as_str()) {
        return Err(Invalid::new(tr!("there is no such agent", "この名前のエージェントはありません"))
            .help(suggest(&info.default_agent, known))
            .under("default_agent"));
    }
    Ok(info)
}
