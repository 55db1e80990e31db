//! Reads from the log of `cargo test` what really ran. Its exit status does not tell.

/// The sum over the test programs that ran on the target.
#[derive(Default)]
pub struct Tally<'a> {
    pub passed: u64,
    pub failed: u64,
    /// Whether one has a harness of its own, and so gives no figures.
    pub has_uncounted: bool,
    /// The first that began its tests and gave no result, as when a test calls `exit(0)`.
    pub unfinished: Option<&'a str>,
}

impl<'a> Tally<'a> {
    /// Leaves out the unit tests and doctests of `host_crates`.
    pub fn of(log: &'a str, host_crates: &[String]) -> Self {
        let mut tally = Self::default();
        let lines = Vec::from_iter(log.lines());
        for program in lines.chunk_by(|_, line| heading(line).is_none()) {
            let name = heading(program[0]);
            let owner = name.and_then(crate_of);
            if !host_crates.iter().any(|host| owner == Some(host)) {
                tally.add(name, program);
            }
        }
        // A container may deliver a result after cargo's next heading.
        let starts = lines.iter().filter(|line| is_start(line)).count();
        let results = lines.iter().filter(|line| line.starts_with(RESULT)).count();
        tally.unfinished.take_if(|_| results >= starts);
        tally
    }

    fn add(&mut self, name: Option<&'a str>, lines: &[&str]) {
        self.passed += sum(lines, " passed");
        self.failed += sum(lines, " failed");
        match lines
            .iter()
            .rfind(|line| is_start(line) || line.starts_with(RESULT))
        {
            Some(last) if is_start(last) => {
                self.unfinished.get_or_insert(name.unwrap_or("a program"));
            }
            Some(_) => {}
            None => self.has_uncounted |= name.is_some_and(|name| !name.starts_with(DOCTESTS)),
        }
    }
}

const DOCTESTS: &str = "Doc-tests ";
const RESULT: &str = "test result: ";

/// Cargo's line before each program: `Running tests/api.rs (PATH)` or `Doc-tests CRATE`.
fn heading(line: &str) -> Option<&str> {
    let line = line.strip_prefix("   ")?;
    let program = line.strip_prefix("  Running ");
    program
        .filter(|program| program.ends_with(')'))
        .or(line.starts_with(DOCTESTS).then_some(line))
}

/// The crate whose unit tests or doctests these are.
fn crate_of(heading: &str) -> Option<&str> {
    heading.strip_prefix(DOCTESTS).or_else(|| {
        let (_, file) = heading.strip_prefix("unittests ")?.rsplit_once('/')?;
        Some(file.rsplit_once('-')?.0)
    })
}

/// Whether it is libtest's `running 3 tests`.
fn is_start(line: &str) -> bool {
    line.strip_prefix("running ")
        .and_then(|rest| rest.split_once(" test"))
        .is_some_and(|(count, _)| count.parse::<u64>().is_ok())
}

/// Adds up one figure of libtest's `test result: ok. 3 passed; 0 failed; ...` lines.
fn sum(lines: &[&str], label: &str) -> u64 {
    let figure = |line: &&str| {
        let (figures, _) = line.strip_prefix(RESULT)?.split_once(label)?;
        figures.rsplit(' ').next()?.parse::<u64>().ok()
    };
    lines.iter().filter_map(figure).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_that_arrives_after_the_next_heading_still_counts() {
        let log = [
            "     Running tests/api.rs (/target/debug/deps/api-1f)",
            "running 2 tests",
            "   Doc-tests wav",
            "test result: ok. 2 passed; 0 failed; 0 ignored",
        ]
        .join("\n");
        let tally = Tally::of(&log, &[]);
        assert_eq!((tally.passed, tally.unfinished), (2, None));
    }
}
