//! One running bot. Each of its pipes has a thread, so nothing that it does can block the lab.

use std::collections::BTreeMap;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::Command;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::pipe::{has_input, wait_for_input, wait_until_read};

/// A bot with more output than this waiting to be read is flooding.
const MOST_UNREAD_BYTES: usize = 1 << 16;
const MOST_UNREAD_LINES: usize = 16;
/// How much of its latest output is kept, to show when it forfeits.
const TAIL_BYTES: usize = 240;
/// How long the last words of a bot that has stopped may take to arrive.
const LAST_WORDS: Duration = Duration::from_millis(200);

/// Every living bot, by its process id.
static LIVING: Mutex<BTreeMap<u32, Box<dyn ChildWrapper>>> = Mutex::new(BTreeMap::new());

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a process so that killing it also kills whatever it starts, and a Ctrl-C meant for the lab misses it.
fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command
        .wrap(process_wrap::std::CreationFlags(windows::Win32::System::Threading::CREATE_NO_WINDOW))
        .wrap(process_wrap::std::JobObject);
    command.spawn()
}

fn kill(process: &mut dyn ChildWrapper) {
    // Either may have gone already. The second reaches a bot that has left its group.
    drop(process.start_kill());
    drop(process.inner_mut().start_kill());
}

/// Ends the program at once, and every bot with it.
pub fn exit_with_bots(status: i32) -> ! {
    // The lock is held to the end, so that no other bot starts.
    let mut living = locked(&LIVING);
    living.values_mut().for_each(|process| kill(process.as_mut()));
    std::process::exit(status)
}

#[derive(Default)]
struct Output {
    unread: Vec<u8>,
    flooded: bool,
    stdout_tail: Vec<u8>,
    stderr_tail: Vec<u8>,
    stdout_closed: bool,
    stderr_closed: bool,
    /// Whether some of stdout may have left the pipe, and not yet be in `unread`.
    is_arriving: bool,
    /// Whether it has read the last [`Input::Probe`].
    is_listening: bool,
}

impl Output {
    /// Takes in a piece of stdout, or its end. False once no more is wanted.
    fn take_stdout(&mut self, bytes: &[u8]) -> bool {
        self.is_arriving = false;
        keep_tail(&mut self.stdout_tail, bytes);
        self.unread.extend(bytes);
        let lines = self.unread.iter().filter(|&&byte| byte == b'\n').count();
        self.flooded = self.unread.len() > MOST_UNREAD_BYTES || lines > MOST_UNREAD_LINES;
        self.stdout_closed = bytes.is_empty();
        !self.flooded && !self.stdout_closed
    }

    fn take_stderr(&mut self, bytes: &[u8]) -> bool {
        keep_tail(&mut self.stderr_tail, bytes);
        self.stderr_closed = bytes.is_empty();
        !self.stderr_closed
    }
}

fn keep_tail(tail: &mut Vec<u8>, bytes: &[u8]) {
    tail.extend(bytes);
    tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
}

type Shared = Arc<(Mutex<Output>, Condvar)>;

fn pump_stdout(mut pipe: &PipeReader, shared: &Shared) {
    let (mut buffer, mut wanted) = ([0; 4096], true);
    while wanted {
        if wait_for_input(pipe) {
            locked(&shared.0).is_arriving = true;
        }
        let count = pipe.read(&mut buffer).unwrap_or(0);
        wanted = locked(&shared.0).take_stdout(&buffer[..count]);
        shared.1.notify_all();
    }
}

fn pump_stderr(mut pipe: PipeReader, shared: &Shared) {
    let (mut buffer, mut wanted) = ([0; 4096], true);
    while wanted {
        let count = pipe.read(&mut buffer).unwrap_or(0);
        wanted = locked(&shared.0).take_stderr(&buffer[..count]);
        shared.1.notify_all();
    }
}

enum Input {
    Text(Vec<u8>),
    /// The first byte of a question, sent by itself. A bot reads it only when it is done with all that came before.
    Probe(u8),
}

fn pump_stdin(
    mut pipe: PipeWriter,
    other_end: &Weak<PipeReader>,
    inputs: mpsc::Receiver<Input>,
    shared: &Shared,
) -> io::Result<()> {
    for input in inputs {
        match input {
            Input::Text(bytes) => pipe.write_all(&bytes)?,
            Input::Probe(byte) => {
                wait_until_read(&pipe, other_end);
                pipe.write_all(&[byte])?;
                wait_until_read(&pipe, other_end);
                locked(&shared.0).is_listening = true;
                shared.1.notify_all();
            }
        }
    }
    Ok(())
}

/// Why a bot gave no line.
pub(super) enum Silence {
    TimedOut,
    Stopped,
    Flooded,
}

/// A line of a bot's output.
pub(super) struct Line {
    pub text: String,
    /// Whether it was printed before the bot had read the question, and so is no answer to it.
    pub is_stray: bool,
}

/// Dropping it kills the bot, and whatever the bot has started.
pub(super) struct Child {
    /// Its key in [`LIVING`].
    id: u32,
    input: Option<mpsc::Sender<Input>>,
    /// The bot's end of its input, through which to see whether it has been read.
    stdin: Arc<PipeReader>,
    stdout: Arc<PipeReader>,
    shared: Shared,
}

impl Child {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let (stdin, to_stdin) = io::pipe()?;
        let (stdout, to_stdout) = io::pipe()?;
        let (stderr, to_stderr) = io::pipe()?;
        command.stdin(stdin.try_clone()?).stdout(to_stdout).stderr(to_stderr);
        let mut living = locked(&LIVING);
        let process = spawn_group(command)?;
        let id = process.id();
        living.insert(id, process);
        drop(living);

        let (input, inputs) = mpsc::channel();
        let child =
            Self { id, input: Some(input), stdin: stdin.into(), stdout: stdout.into(), shared: Shared::default() };
        let thread = std::thread::Builder::new;
        let (stdin, shared) = (Arc::downgrade(&child.stdin), child.shared.clone());
        thread().spawn(move || pump_stdin(to_stdin, &stdin, inputs, &shared))?;
        let (stdout, shared) = (child.stdout.clone(), child.shared.clone());
        thread().spawn(move || pump_stdout(&stdout, &shared))?;
        let shared = child.shared.clone();
        thread().spawn(move || pump_stderr(stderr, &shared))?;
        Ok(child)
    }

    /// A bot that no longer reads is found out when it fails to answer.
    fn queue(&self, input: Input) {
        drop(self.input.as_ref().map(|queue| queue.send(input)));
    }

    pub fn tell(&self, text: String) {
        self.queue(Input::Text(text.into()));
    }

    pub fn end_input(&mut self) {
        self.input = None;
    }

    /// Answers do not say which question they are to. So the question is held back until the bot waits for it, and
    /// whatever it has printed by then is stray, however the two processes are timed.
    pub fn ask(&self, question: &str, deadline: Instant) -> Result<Line, Silence> {
        let (&first, rest) = question.as_bytes().split_first().unwrap_or((&b'\n', &[]));
        self.queue(Input::Probe(first));
        let has_spoken = |output: &Output| !output.unread.is_empty() || output.stdout_closed;
        let mut output = self.wait_until(deadline, |output| output.is_listening || has_spoken(output));
        let is_listening = std::mem::take(&mut output.is_listening);
        let is_stray = has_spoken(&output) || output.is_arriving || has_input(&self.stdout);
        drop(output);
        if is_listening || is_stray {
            self.queue(Input::Text(rest.into()));
        }
        self.next_line(deadline).map(|text| Line { text, is_stray })
    }

    /// The question is all of its input, so whatever it prints is the answer.
    pub fn ask_once(&mut self, question: String, deadline: Instant) -> Result<Line, Silence> {
        self.tell(question);
        self.end_input();
        self.next_line(deadline).map(|text| Line { text, is_stray: false })
    }

    pub fn wait_for_exit(&self, deadline: Instant) {
        drop(self.wait_until(deadline, |output| output.flooded || (output.stdout_closed && output.stderr_closed)));
    }

    fn wait_until(&self, deadline: Instant, is_over: impl Fn(&Output) -> bool) -> MutexGuard<'_, Output> {
        let left = deadline.saturating_duration_since(Instant::now());
        let waited = self.shared.1.wait_timeout_while(locked(&self.shared.0), left, |output| !is_over(output));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn next_line(&self, deadline: Instant) -> Result<String, Silence> {
        let mut output = locked(&self.shared.0);
        loop {
            if output.flooded {
                return Err(Silence::Flooded);
            }
            let unended = (output.stdout_closed && !output.unread.is_empty()).then(|| output.unread.len() - 1);
            if let Some(end) = output.unread.iter().position(|&byte| byte == b'\n').or(unended) {
                let line: Vec<u8> = output.unread.drain(..=end).collect();
                return Ok(String::from_utf8_lossy(&line).trim_end_matches(['\n', '\r']).to_owned());
            }
            if output.stdout_closed {
                drop(self.shared.1.wait_timeout_while(output, LAST_WORDS, |output| !output.stderr_closed));
                return Err(Silence::Stopped);
            }
            let left = deadline.checked_duration_since(Instant::now()).ok_or(Silence::TimedOut)?;
            output = self.shared.1.wait_timeout(output, left).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// The end of what it printed, quoted so that it cannot steer a terminal.
    pub fn last_output(&self) -> String {
        let output = locked(&self.shared.0);
        let quote = |tail: &[u8]| format!("{:?}", String::from_utf8_lossy(tail).trim_end());
        format!("its last output was {}, and on stderr {}", quote(&output.stdout_tail), quote(&output.stderr_tail))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // It is killed under the lock, so that the program cannot end in between and leave it running.
        let mut living = locked(&LIVING);
        let Some(mut process) = living.remove(&self.id) else { return };
        kill(process.as_mut());
        drop(living);
        drop(process.wait());
    }
}
