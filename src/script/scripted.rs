//! What a script does for agents and checks, beyond the rules.

use lab_engine::{
    Abstraction, AuditFinding, AuditedAgent, Expansion, Game, Invalid, MoveText, Name, Observation, Obstacle,
    RawObservation, ReadingPlan, Scripted, StateAccess, Stream, Value,
};
use lab_text::language::tr;
use mlua::{Function, Table};

use super::game::{MoveIndex, STRETCH, ScriptAgent, ScriptGame, State};
use super::natives::{lend_streams, uniform};

/// An audit plays at least this many games, and more if it must to seat every agent.
const FEWEST_AUDITED: usize = 4;

impl Scripted<Self> for ScriptGame {
    fn read(&self, state: &State, chosen: MoveIndex, name: &str) -> f64 {
        self.guarded.call(&self.driver().read, (state.node(), chosen.0, name))
    }

    fn mentions(&self, state: &State, chosen: MoveIndex, word: &Value) -> bool {
        self.guarded.call(&self.driver().mentions, (state.node(), chosen.0, self.guarded.frozen(word).ok()))
    }

    fn texts_in_moves(&self, state: &State) -> Vec<MoveText> {
        let found: Vec<mlua::Value> = self.guarded.call(&self.driver().move_texts, state.node());
        let name = |value: &mlua::Value| Some(Name::from(&*String::from_utf8_lossy(&value.as_string()?.as_bytes())));
        let text = |[index, role, text]: &[mlua::Value; 3]| {
            Some(MoveText { place: index.as_usize()? - 1, role: name(role)?, text: name(text)? })
        };
        found.as_chunks().0.iter().filter_map(text).collect()
    }

    fn adopt(&self, definition: &Value) -> Result<ScriptAgent, Invalid> {
        let (agent, counts): (Function, Table) =
            self.guarded.vm.call(&self.driver().adopt, self.guarded.frozen(definition)?).map_err(Invalid::new)?;
        Ok(ScriptAgent { in_vm: mlua::Value::Function(agent), counts: Some(counts) })
    }

    fn reuse_top_level(&self) -> bool {
        self.reuses_top_level.set(self.guarded.vm.can_reuse_top_level.get());
        self.reuses_top_level.get()
    }

    fn decisions(&self, adopted: &ScriptAgent) -> Vec<u64> {
        adopted.counts.iter().flat_map(Table::sequence_values::<u64>).flatten().collect()
    }

    fn play_at_random(&self, state: &mut State, stream: &mut Stream, most_moves: usize) {
        let mut left = most_moves;
        while left > 0 && self.turn(state).is_some() {
            let stretch = left.min(STRETCH as usize);
            lend_streams([stream.clone()].into_iter());
            let (seat, moves, drawn): (_, _, u32) = self.guarded.call(&self.driver().play_out, (state.node(), stretch));
            for _ in 0..drawn {
                stream.bits();
            }
            state.moved_on((seat, moves));
            left -= stretch;
        }
    }

    fn describe_to_others(&self, state: &State, chosen: MoveIndex) -> Option<String> {
        let words: Option<mlua::String> =
            self.guarded.call(&self.driver().describe_to_others, (state.node(), chosen.0));
        words.map(|words| words.to_string_lossy())
    }

    fn choose_among(&self, bot: &ScriptAgent, state: &State, moves: &[MoveIndex], seed: u64) -> Option<MoveIndex> {
        let indices: Vec<u32> = moves.iter().map(|index| index.0).collect();
        let arguments = (state.node(), &bot.in_vm, uniform(seed), indices);
        self.guarded.call::<Option<u32>>(&self.driver().choose_among, arguments).map(MoveIndex)
    }

    fn raw_observation(&self, state: &State) -> Option<RawObservation> {
        self.copy_decision(state, None)
    }

    fn raw_observation_of_guess(&self, state: &State, seed: u64) -> Option<RawObservation> {
        self.copy_decision(state, Some(seed))
    }

    fn observe(&self, state: &State, plan: &ReadingPlan, seed: u64, observation: &mut Observation) {
        self.read_decision(state, plan, seed, observation);
    }

    fn may_keep_secrets(&self, state: &State) -> bool {
        self.guarded.call(&self.driver().may_keep_secrets, state.node())
    }

    fn try_moves(&self, state: &State, places: &[usize], seed: u64, tried: &mut Observation) {
        self.read_tried_moves(state, places, seed, tried);
    }

    fn expand_state(&self, abstraction: &Abstraction, state: &State) -> Result<Expansion, Obstacle> {
        self.expansion_of_game(abstraction, state)
    }

    fn audit(&self, agents: &[AuditedAgent]) -> Vec<AuditFinding> {
        // An error of the script's is left to the run, which can name the game that shows it.
        self.try_audit(agents).unwrap_or_default()
    }

    fn unsettled_secrets(&self, agents: &[AuditedAgent]) -> Option<String> {
        let vm = &self.guarded.vm;
        let access = agents.iter().map(|agent| agent.access).max()?;
        let arguments =
            (&self.rules, self.definitions(agents)?, access >= StateAccess::Reads, access == StateAccess::View);
        if !vm.call::<bool>(&vm.driver.begin_doubts, arguments).ok()? {
            return None;
        }
        while vm.call(&vm.driver.sample_for_doubts, ()).unwrap_or(false) {}
        vm.call(&vm.driver.end_doubts, vm.table_name()).unwrap_or_else(|error| {
            Some(tr!(
                "cannot work out what the players see: {error}\nIf nothing is secret, add this line: {}.face_up = true",
                "プレイヤーから何が見えるかを調べられません: {error}\n秘密の情報がなければ、次の行を加えてください: {}.face_up = true",
                vm.table_name().unwrap_or("game")
            ))
        })
    }
}

impl ScriptGame {
    fn definitions(&self, agents: &[AuditedAgent]) -> Option<mlua::Value> {
        self.guarded.frozen(&Value::list(agents.iter().map(|agent| agent.definition.clone()))).ok()
    }

    fn try_audit(&self, agents: &[AuditedAgent]) -> Option<Vec<AuditFinding>> {
        let vm = &self.guarded.vm;
        let definitions = self.definitions(agents)?;
        let names: Vec<&str> = agents.iter().map(|agent| agent.name.as_str()).collect();
        let searches = agents.iter().any(|agent| agent.access == StateAccess::Copies);
        vm.call::<()>(&vm.driver.begin_audit, (&self.rules, definitions, names, searches)).ok()?;
        let games = agents.len().div_ceil(self.players).max(FEWEST_AUDITED);
        let is_whole = (1..=games).all(|game| vm.call(&vm.driver.audit_game, game).unwrap_or(false));
        while is_whole && vm.call(&vm.driver.audit_scores, vm.table_name()).unwrap_or(false) {}
        let findings: Vec<Table> = vm.call(&vm.driver.end_audit, is_whole).ok()?;
        findings.iter().map(audit_finding).collect()
    }
}

fn audit_finding(finding: &Table) -> Option<AuditFinding> {
    let text = finding.get::<mlua::String>("text").ok()?.to_string_lossy();
    Some(if finding.get::<String>("kind").ok()? == "refusal" {
        AuditFinding::Certain(text)
    } else {
        AuditFinding::Possible(text)
    })
}
