//! One running bot. Each of its pipes has a thread, so nothing that it does can block the lab.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

/// A bot with more output than this waiting to be read is flooding.
const MOST_UNREAD_BYTES: usize = 1 << 16;
const MOST_UNREAD_LINES: usize = 16;
/// How much of its latest output is kept, to show when it forfeits.
const TAIL_BYTES: usize = 240;
/// How long the last words of a bot that has stopped may take to arrive.
const LAST_WORDS: Duration = Duration::from_millis(200);

/// The process group of every living bot.
static LIVING: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kill_group(leader: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(leader as i32) {
        // It may have gone already.
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    #[cfg(not(unix))]
    drop(Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output());
}

/// Ends the program at once, and every bot with it.
pub(crate) fn exit_with_bots(status: i32) -> ! {
    // The lock is held to the end, so that no other bot starts.
    let living = locked(&LIVING);
    living.iter().copied().for_each(kill_group);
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
    process: std::process::Child,
    input: Option<mpsc::Sender<String>>,
    shared: Shared,
}

impl Child {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut living = locked(&LIVING);
        let process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        living.insert(process.id());
        drop(living);

        let (input, texts) = mpsc::channel::<String>();
        let mut child = Self { process, input: Some(input), shared: Shared::default() };
        let pipes = (child.process.stdin.take(), child.process.stdout.take(), child.process.stderr.take());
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
        kill_group(self.process.id());
        locked(&LIVING).remove(&self.process.id());
        drop(self.process.kill());
        drop(self.process.wait());
    }
}
