//! Runs the learner's program once, and leaves nothing of it behind.
//!
//! The input is a temporary file, as on a judge, so a program that never reads it blocks nobody.

use std::fs::{self, File, FileTimes, Metadata};
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use gridway_learn::stress::{Crash, Ending, OUTPUT_LIMIT, Run, Trial};

use super::pipes::Drain;
use super::program::{self, Program};
use super::system::{self, Interrupt, Process};

/// Why there was no run.
pub enum RunError {
    /// The system would not start the command.
    CannotStart(io::Error),
    /// Gridway's own part failed, such as writing the temporary file.
    Harness(io::Error),
    Interrupted,
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        Self::Harness(error)
    }
}

pub struct Runner<'a> {
    pub program: &'a Program,
    /// The name under which the input is also given, in a new folder that the program runs in.
    pub input_file: Option<&'a Path>,
    /// The bytes beyond which the program is stopped.
    pub memory: Option<u64>,
    pub interrupt: &'a Interrupt,
}

impl Runner<'_> {
    /// Runs the program, with no shell between.
    pub fn run(&self, trial: &Trial) -> Result<Run, RunError> {
        let mut command = self.program.command();
        let mut stdin = unread(tempfile::tempfile()?, &trial.input)?;
        let folder = self.input_file.map(|_| tempfile::tempdir()).transpose()?;
        let served =
            folder.as_ref().zip(self.input_file).map(|(folder, name)| folder.path().join(name));
        if let Some((folder, path)) = folder.as_ref().zip(served.as_ref()) {
            fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
            // It is closed at once: Windows may refuse to open a file that another process writes.
            unread(File::create(path)?, &trial.input)?;
            command.current_dir(folder);
        }
        command.stdin(stdin.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());

        let mut process = Process::start(&mut command).map_err(RunError::CannotStart)?;
        let started = Instant::now();
        let stdout = Drain::start(process.child.stdout.take().expect("stdout is piped"))?;
        let stderr = Drain::start(process.child.stderr.take().expect("stderr is piped"))?;
        let ending = loop {
            if self.interrupt.signal().is_some() {
                return Err(RunError::Interrupted);
            }
            // The clock is read first, so a program is never blamed for a wait of ours.
            let waited = started.elapsed();
            match process.poll()? {
                Some(status) if status.success() => break Ending::Finished,
                Some(status) => {
                    break Ending::Crashed(
                        status.code().map_or_else(|| system::crash(status), Crash::Status),
                    );
                }
                None if self.memory.is_some() && process.memory() > self.memory => {
                    break Ending::OutOfMemory;
                }
                None if stdout.length() > OUTPUT_LIMIT => break Ending::Flooded,
                None if waited > trial.timeout => break Ending::TimedOut,
                None => thread::sleep(
                    (waited / 20).clamp(Duration::from_micros(200), Duration::from_millis(10)),
                ),
            }
        };
        let (time, memory) = (started.elapsed(), process.memory());
        drop(process);
        // Reading standard input moves the position that we share. Opening a file anew, as
        // `/dev/stdin` does, shows only in the time of access. Windows has no such name, and under
        // Wine that time moves without a read.
        let read_input = stdin.stream_position().is_ok_and(|position| position > 0)
            || cfg!(unix) && was_accessed(stdin.metadata())
            || served.is_some_and(|path| was_accessed(path.metadata()));
        Ok(Run {
            ending,
            stdout: stdout.finish(String::from_utf8_lossy),
            stderr: self.program.in_learners_names(stderr.finish(program::decoded)),
            time,
            memory,
            read_input,
        })
    }
}

/// Fills a file with the input, and marks it as never read.
fn unread(mut file: File, text: &str) -> io::Result<File> {
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    // Where times cannot be set the file seems to have been read, which blames nobody.
    let _ = file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
    Ok(file)
}

fn was_accessed(metadata: io::Result<Metadata>) -> bool {
    metadata
        .and_then(|metadata| metadata.accessed())
        .is_ok_and(|time| time > SystemTime::UNIX_EPOCH)
}
