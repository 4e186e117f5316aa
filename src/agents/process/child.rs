//! One running bot. Each of its pipes has a thread, so nothing that it does can block the lab.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// A bot with more output than this waiting to be read is flooding.
const MOST_UNREAD_BYTES: usize = 1 << 16;
const MOST_UNREAD_LINES: usize = 16;
/// How much of its latest output is kept, to show when it forfeits.
const TAIL_BYTES: usize = 240;
/// How long the last words of a bot that has stopped may take to arrive.
const LAST_WORDS: Duration = Duration::from_millis(200);

/// Every living bot, by its process id.
static LIVING: Mutex<BTreeMap<u32, Box<dyn ChildWrapper>>> = Mutex::new(BTreeMap::new());

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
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
}

impl Output {
    /// Takes in a piece of stdout, or its end. False once no more is wanted.
    fn take_stdout(&mut self, bytes: &[u8]) -> bool {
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

fn pump(mut pipe: impl Read + Send + 'static, shared: Shared, take: fn(&mut Output, &[u8]) -> bool) -> io::Result<()> {
    let work = move || {
        let (mut buffer, mut wanted) = ([0; 4096], true);
        while wanted {
            let count = pipe.read(&mut buffer).unwrap_or(0);
            wanted = take(&mut locked(&shared.0), &buffer[..count]);
            shared.1.notify_all();
        }
    };
    std::thread::Builder::new().spawn(work).map(drop)
}

/// Why a bot gave no line.
pub(super) enum Silence {
    TimedOut,
    Stopped,
    Flooded,
}

/// Dropping it kills the bot, and whatever the bot has started.
pub(super) struct Child {
    /// Its key in [`LIVING`].
    id: u32,
    input: Option<mpsc::Sender<String>>,
    shared: Shared,
}

impl Child {
    pub fn start(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut living = locked(&LIVING);
        let mut process = spawn_group(command)?;
        let id = process.id();
        let pipes = (process.stdin().take(), process.stdout().take(), process.stderr().take());
        living.insert(id, process);
        drop(living);

        let (input, texts) = mpsc::channel::<String>();
        let child = Self { id, input: Some(input), shared: Shared::default() };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else { return Err(io::ErrorKind::BrokenPipe.into()) };
        std::thread::Builder::new()
            .spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        pump(stdout, child.shared.clone(), Output::take_stdout)?;
        pump(stderr, child.shared.clone(), Output::take_stderr)?;
        Ok(child)
    }

    /// A bot that no longer reads is found out when it fails to answer.
    pub fn send(&self, text: String) {
        drop(self.input.as_ref().map(|input| input.send(text)));
    }

    pub fn end_input(&mut self) {
        self.input = None;
    }

    pub fn next_line(&self, limit: Duration) -> Result<String, Silence> {
        let (deadline, mut output) = (Instant::now() + limit, locked(&self.shared.0));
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
