//! Bots between blocks of games. An agent lasts for one block, and its processes must last for the run.

use std::path::PathBuf;
use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use lab_engine::Seat;

use super::child::{Child, locked};

/// So that a round robin of fifty bots does not keep them all running.
const MOST_FOR_A_THREAD: usize = 32;

/// The longest idle first.
static IDLE: Mutex<Vec<IdleBot>> = Mutex::new(Vec::new());

/// What an agent starts its processes from.
#[derive(Clone, PartialEq)]
pub(super) struct Program {
    pub agent: String,
    pub command: Vec<String>,
    pub folder: PathBuf,
    /// How long it may take to end, once its input has.
    pub exit_limit: Duration,
}

struct IdleBot {
    thread: ThreadId,
    program: Program,
    seat: Seat,
    child: Child,
}

/// This thread's process for the agent in that seat. One that a sweep has since given another command is dismissed.
pub(super) fn take(program: &Program, seat: Seat) -> Option<Child> {
    let thread = thread::current().id();
    let is_own = |bot: &IdleBot| bot.thread == thread && bot.program.agent == program.agent && bot.seat == seat;
    let mut idle = locked(&IDLE);
    let bot = idle.iter().position(is_own).map(|place| idle.remove(place))?;
    drop(idle);
    if bot.program.command == program.command && bot.program.folder == program.folder {
        return Some(bot.child);
    }
    dismiss(vec![bot]);
    None
}

pub(super) fn keep(program: &Program, seat: Seat, child: Child) {
    let thread = thread::current().id();
    let mut idle = locked(&IDLE);
    idle.push(IdleBot { thread, program: program.clone(), seat, child });
    let surplus = idle.iter().filter(|bot| bot.thread == thread).count().saturating_sub(MOST_FOR_A_THREAD);
    let oldest = idle.extract_if(.., |bot| bot.thread == thread).take(surplus).collect();
    drop(idle);
    dismiss(oldest);
}

/// Ends their input, and lets them read the rest of it before they are killed.
fn dismiss(mut bots: Vec<IdleBot>) {
    bots.iter_mut().for_each(|bot| bot.child.end_input());
    let now = Instant::now();
    bots.iter().for_each(|bot| bot.child.wait_for_exit(now + bot.program.exit_limit));
}

/// Dropping it dismisses the outside bots, so that none outlives a run, and the next run starts them as they then are.
#[must_use]
pub struct BotSession;

impl Drop for BotSession {
    fn drop(&mut self) {
        let bots = std::mem::take(&mut *locked(&IDLE));
        dismiss(bots);
    }
}
