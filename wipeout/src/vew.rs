//! TRACK.VEW: which sections can be seen from each section.

use core::{iter, ops::Range};

use byteflip::{Record, View};
use bytemuck::{Pod, Zeroable};

use crate::{Error, Level, table::table_functions, trs::Section};

/// Sections with consecutive numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Run {
    /// A record of TRACK.TRS.
    pub first: u16,
    /// How many sections there are.
    pub count: u16,
}

impl Run {
    /// Its records in TRACK.TRS.
    pub const fn sections(&self) -> Range<usize> {
        let first = self.first as usize;
        first..first.saturating_add(self.count as usize)
    }
}

table_functions!(Run);

/// What is seen from one section, at one level of detail, in one direction.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct List<'a> {
    /// Where the viewer is.
    pub section: usize,
    /// The detail that these sections get.
    pub level: Level,
    /// From 0 to 4.
    pub direction: usize,
    /// The sections that are seen. There may be none.
    pub runs: View<'a, Run>,
}

/// Splits a VEW file into the 15 lists of each section, by level and then by direction.
///
/// If the sections' lengths do not add up to the file, the last item is an error.
pub fn lists<'a>(
    sections: impl IntoIterator<Item = Section>,
    runs: View<'a, Run>,
) -> impl Iterator<Item = Result<List<'a>, Error>> {
    let mut lengths = sections
        .into_iter()
        .enumerate()
        .flat_map(|(number, section)| {
            Level::ALL.into_iter().flat_map(move |level| {
                let words = section
                    .view_lengths
                    .map(|by_level| by_level[level as usize]);
                (0..5).zip(words).map(move |list| (number, level, list))
            })
        });
    let mut unlisted = Some(runs);
    iter::from_fn(move || {
        let rest = unlisted.take()?;
        let Some((section, level, (direction, words))) = lengths.next() else {
            return (!rest.is_empty()).then_some(Err(Error::UnlistedRuns { runs: rest.len() }));
        };
        let count = usize::try_from(words / 2).ok().filter(|_| words % 2 == 0);
        let Some(runs) = count.and_then(|count| rest.slice(..count)) else {
            return Some(Err(Error::ViewList {
                section,
                words,
                available: rest.len() * 2,
            }));
        };
        unlisted = rest.slice(runs.len()..);
        Some(Ok(List {
            section,
            level,
            direction,
            runs,
        }))
    })
}
