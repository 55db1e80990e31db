use anyhow::{Result, bail, ensure};

/// Where a run of records lies in the input.
#[derive(Clone, Copy)]
pub struct Extent {
    pub start: u64,
    pub record_size: usize,
    /// `None` runs to the end of the input.
    pub count: Option<u64>,
}

impl Extent {
    /// Checks that an input of `len` bytes holds these records whole.
    pub fn check(&self, len: u64) -> Result<()> {
        let Self {
            start, record_size, ..
        } = *self;
        let Some(available) = len.checked_sub(start) else {
            bail!("cannot skip {start} bytes: there are only {len}");
        };
        let (whole, left_over) = (
            available / record_size as u64,
            available % record_size as u64,
        );
        let bytes = || match start {
            0 => format!("{len} bytes"),
            _ => format!("the {available} bytes from offset {start} of {len}"),
        };
        match self.count {
            Some(count) => ensure!(
                whole >= count,
                "{} hold {whole} whole {record_size}-byte records, not {count}",
                bytes()
            ),
            None => ensure!(
                left_over == 0,
                "{} are not a whole number of {record_size}-byte records: {left_over} left over",
                bytes()
            ),
        }
        Ok(())
    }
}
