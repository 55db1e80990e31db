use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// A bar on standard error, if that is a terminal. It is wiped when dropped.
pub struct Progress {
    bar: ProgressBar,
    shown: bool,
}

impl Progress {
    pub fn of_bytes(total: Option<u64>) -> Self {
        Self::new(
            total,
            match total {
                Some(_) => "{wide_bar} {bytes}/{total_bytes}, {eta} left",
                None => "{spinner} {bytes}, {bytes_per_sec}",
            },
        )
    }

    pub fn of_files(total: u64) -> Self {
        Self::new(Some(total), "{wide_bar} {pos}/{len} files")
    }

    fn new(total: Option<u64>, template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        Self {
            bar: ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
                .with_style(style)
                .with_finish(ProgressFinish::AndClear),
            shown: false,
        }
    }

    /// Takes the bar away while `print` writes a message.
    pub fn suspend(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    pub fn advance(&mut self, amount: u64) {
        if !self.shown && self.bar.elapsed() > PATIENCE {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.shown = true;
        }
        self.bar.inc(amount);
    }
}
