//! Learned players that are trained already: from an agent's `file`, or from the source of a shard or a log.

use std::sync::Arc;

use lab_agents::AgentSpec;
use lab_agents::learned::{PlayerFileError, TrainedPlayer, TrainingConfig};
use lab_engine::{GameInfo, Invalid};
use lab_text::language::tr;

use super::job::TrainingJob;
use crate::input::files::{Binaries, Files};

const MOST_FILE_BYTES: u64 = 64 << 20;

/// Its name among the files of a plan's source. No path can be the same, since Windows allows no `*` in one.
pub(crate) fn stored_name(job: &TrainingJob, info: &GameInfo) -> String {
    format!("*player {:016x}", job.identity(info))
}

/// The job's player, if an earlier training stored it among these files.
fn player_among(binaries: &Binaries, job: &TrainingJob, info: &GameInfo) -> Option<Arc<TrainedPlayer>> {
    let bytes = binaries.get(&stored_name(job, info))?;
    TrainedPlayer::read(bytes.0.clone()).ok().map(Arc::new)
}

/// Gives the job the players that its `file` and its `from` name, or the one that came with the plan's source.
pub(crate) fn load_players(job: &mut TrainingJob, info: &GameInfo, files: &mut Files) -> Result<(), Invalid> {
    let TrainingConfig { games, against, file, from } = &job.config;
    if against.iter().flat_map(AgentSpec::with_fallbacks).any(|agent| agent.command().is_some()) {
        let refusal = Invalid::new(tr!(
            "a player cannot be trained against an outside bot, whose games do not repeat",
            "外部ボットのゲームは再現できないため、外部ボットを相手に学習させることはできません"
        ));
        return Err(refusal
            .help(tr!(
                "train it against itself, and then seat the two together",
                "自分自身を相手に学習させてから、外部ボットと対戦させてください"
            ))
            .under("against"));
    }
    let Some(file) = file else {
        job.start = from.as_ref().map(|from| starting_player(from, job, info, files)).transpose()?;
        job.player = player_among(&files.binaries, job, info);
        return Ok(());
    };
    if games.is_some() || !against.is_empty() || from.is_some() {
        let refusal = Invalid::new(tr!(
            "a player from a `file` is trained already, so `games`, `against` and `from` do nothing",
            "`file` のプレイヤーは学習済みなので、`games`、`against`、`from` は使われません"
        ));
        return Err(refusal
            .help(tr!("remove those, or remove `file`", "それらを消すか、`file` を消してください"))
            .under("file"));
    }
    if job.trainings > 1 {
        let refusal = Invalid::new(tr!(
            "a `file` holds one trained player, so there cannot be {} `trainings`",
            "`file` のプレイヤーは1体なので、`trainings` を{}にはできません",
            job.trainings
        ));
        return Err(refusal
            .help(tr!(
                "remove `trainings`, or remove `file` to train them afresh",
                "`trainings` を消すか、`file` を消して最初から学習させてください"
            ))
            .under("trainings"));
    }
    job.player = Some(read_player(file, "file", info, files).map_err(|invalid| invalid.under("file"))?);
    Ok(())
}

fn starting_player(
    from: &str,
    job: &TrainingJob,
    info: &GameInfo,
    files: &mut Files,
) -> Result<Arc<TrainedPlayer>, Invalid> {
    let player = read_player(from, "from", info, files).map_err(|invalid| invalid.under("from"))?;
    let (saved, here) = (player.origin.players, job.players());
    if saved != here {
        let cause = tr!(
            "cannot go on from {from}: it was trained for {saved} players, and here there are {here}",
            "{from} からは続けられません: {saved}人用に学習したプレイヤーですが、今回は{here}人です"
        );
        return Err(Invalid::new(cause)
            .help(tr!("remove `from`, to train one afresh", "`from` を消して、最初から学習させてください"))
            .under("from"));
    }
    Ok(player)
}

/// `setting` is the one that names it.
fn read_player(file: &str, setting: &str, info: &GameInfo, files: &mut Files) -> Result<Arc<TrainedPlayer>, Invalid> {
    let again = || {
        tr!(
            "train it again with `lab train`, or remove `{setting}`",
            "`lab train` で学習し直すか、`{setting}` を消してください"
        )
    };
    let bytes = files.read_binary(file, MOST_FILE_BYTES).map_err(|error| {
        Invalid::new(error.to_string()).help(tr!(
            "check the path, which starts from the experiment's folder. `lab train` saves a player",
            "パスを確認してください。実験ファイルのあるフォルダーが起点です。プレイヤーは `lab train` で保存できます"
        ))
    })?;
    let player = TrainedPlayer::read(bytes).map_err(|cause| {
        let help = if matches!(cause, PlayerFileError::Newer(_)) {
            tr!("upgrade lab to play it", "使うには lab を更新してください")
        } else {
            again()
        };
        Invalid::new(tr!("cannot use {file}: {cause}", "{file} は使えません: {cause}")).help(help)
    })?;
    if !player.origin.is_of(info) {
        let origin = &player.origin;
        let cause = tr!(
            "cannot use {file}: it was trained for another game, {} ({})",
            "{file} は使えません: 別のゲーム {}（{}）で学習したプレイヤーです",
            origin.title,
            origin.game
        );
        return Err(Invalid::new(cause).help(again()));
    }
    Ok(Arc::new(player))
}

/// A warning, if the player of a `file` was trained for something else.
pub(crate) fn changed_rules(job: &TrainingJob, info: &GameInfo) -> Option<String> {
    let file = job.config.file.as_ref()?;
    let origin = &job.player.as_ref()?.origin;
    let change = if origin.players != job.players() {
        tr!(
            "for {} players, and here there are {}",
            "今回の{1}人ではなく{0}人のゲームで",
            origin.players,
            job.players()
        )
    } else if origin.version != info.version {
        tr!("on another version of {}", "{} の別のバージョンで", info.name)
    } else if !job.rules().into_iter().all(|rules| origin.knows(rules)) {
        tr!("with other rules than some that are played here", "今回遊ぶルールの一部とは違うルールで")
    } else {
        return None;
    };
    Some(tr!(
        "{file} was trained {change}, so it may play badly. Write `from` in place of `file`, to train it on",
        "{file} は、{change}学習したため、うまく遊べないかもしれません。`file` の代わりに `from` と書くと、続きから学習します"
    ))
}
