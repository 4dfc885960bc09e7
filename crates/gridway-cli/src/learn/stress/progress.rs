//! Shows how far `stress` is: a bar on a terminal, and otherwise a line now and then.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::console;

const BETWEEN_LINES: Duration = Duration::from_secs(5);

pub struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    pub fn testing(inputs: usize) -> Self {
        let template = "Testing [{bar:30}] {pos}/{len}  {msg}  {elapsed}";
        Self::show(ProgressBar::new(inputs as u64), template)
    }

    pub fn shrinking() -> Self {
        let template =
            "Found a failing input. Shrinking it: {msg}, run {pos} (Ctrl-C shows it now)";
        Self::show(ProgressBar::no_length(), template)
    }

    fn show(bar: ProgressBar, template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        bar.set_style(style.progress_chars("=> "));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self { bar, last_line: Instant::now() }
    }

    /// Counts a run that is about to start.
    pub fn step(&mut self, size: usize) {
        self.bar.set_message(format!("N = {size}"));
        self.bar.inc(1);
        if self.bar.is_hidden() && self.last_line.elapsed() >= BETWEEN_LINES {
            self.last_line = Instant::now();
            console::note(match self.bar.length() {
                Some(count) => {
                    format!("testing input {} of {count}, N = {size}", self.bar.position())
                }
                None => format!("shrinking a failing input, now N = {size}"),
            });
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
