//! Child processes that end when they should, along with all that they started.

use std::{
    fs::File,
    io::{Read, Seek},
    os::unix::process::CommandExt,
    process::{Command, ExitStatus, Stdio},
    sync::{Mutex, mpsc},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use rustix::process::{Pid, Signal, kill_process_group};

/// How long a child has between being asked to end and being killed. Docker needs the asking.
const GRACE: Duration = Duration::from_secs(3);
const LINES_OF_LOG: usize = 30;

/// The process groups of the running children, which the terminal's Ctrl-C does not reach.
static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

pub struct Finished {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
}

impl Finished {
    /// Why the process failed, in a few words, if it did.
    pub fn failure(&self) -> Option<String> {
        match self.ending {
            Ending::Exited(status) if status.success() => None,
            Ending::Exited(status) => Some(format!("failed with {status}")),
            Ending::TimedOut(limit) => Some(format!("hung: stopped after {} s", limit.as_secs())),
        }
    }

    /// The standard output, or an error that says how `what` failed and ends with its last words.
    pub fn success(self, what: &str) -> Result<String> {
        match self.failure() {
            None => Ok(self.stdout),
            Some(failure) => bail!("{what} {failure}\n{}", tail(&self.stderr)),
        }
    }
}

/// The last lines of a log.
pub fn tail(log: &str) -> &str {
    let log = log.trim_end();
    let start = log.rmatch_indices('\n').nth(LINES_OF_LOG);
    start.map_or(log, |(at, _)| &log[at + 1..])
}

/// The standard output of a command that must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    run(command, None)?.success(&name)
}

/// Runs a command to its end or to the time-out, and keeps its output.
pub fn run(command: &mut Command, timeout: Option<Duration>) -> Result<Finished> {
    // Files, because a pipe stays open for as long as any grandchild lives.
    run_into(
        command,
        timeout,
        tempfile::tempfile()?,
        tempfile::tempfile()?,
    )
}

/// As [`run`], but `stdout` and `stderr` each hold both streams, in the order of writing.
pub fn run_into_one_log(command: &mut Command, timeout: Duration) -> Result<Finished> {
    let log = tempfile::tempfile()?;
    run_into(command, Some(timeout), log.try_clone()?, log)
}

fn run_into(
    command: &mut Command,
    timeout: Option<Duration>,
    stdout: File,
    stderr: File,
) -> Result<Finished> {
    command
        .stdin(Stdio::null())
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);

    let mut groups = GROUPS.lock().unwrap();
    let spawned = command.process_group(0).spawn();
    let mut child = spawned.with_context(|| format!("cannot start {:?}", command.get_program()))?;
    let group = Pid::from_child(&child);
    groups.push(group);
    drop(groups);

    let (sender, exit) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait()));
    let limit = timeout.unwrap_or(Duration::MAX);
    let ending = match exit.recv_timeout(limit) {
        Ok(status) => Ending::Exited(status?),
        Err(_) => {
            signal(group, Signal::TERM);
            let _ = exit.recv_timeout(GRACE);
            signal(group, Signal::KILL);
            Ending::TimedOut(limit)
        }
    };
    GROUPS.lock().unwrap().retain(|other| *other != group);
    Ok(Finished {
        ending,
        stdout: text_of(stdout)?,
        stderr: text_of(stderr)?,
    })
}

pub fn stop_children_on_interrupt() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        // Held to the end, so that nothing new starts.
        let groups = GROUPS.lock().unwrap();
        groups.iter().for_each(|group| signal(*group, Signal::TERM));
        std::process::exit(130);
    })?)
}

fn signal(group: Pid, signal: Signal) {
    // It fails only if the group has ended already.
    let _ = kill_process_group(group, signal);
}

fn text_of(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
