//! Reading CMP and TIM, whose sizes may exceed a `usize`.

use byteflip::{Endian, Reader, Record, View};

use crate::Error;

/// A reader that names the part of the file where the bytes ran out.
pub(crate) struct Parts<'a>(Reader<'a>);

impl<'a> Parts<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Reader::new(bytes, Endian::Little))
    }

    pub fn read<T: Record>(&mut self, part: &'static str) -> Result<T, Error> {
        self.0.read().map_err(|_| self.cut::<T>(part, 1))
    }

    pub fn view<T: Record>(
        &mut self,
        part: &'static str,
        count: u32,
    ) -> Result<View<'a, T>, Error> {
        let view = self.0.view(usize::try_from(count).unwrap_or(usize::MAX));
        view.map_err(|_| self.cut::<T>(part, count))
    }

    pub fn remaining(&self) -> &'a [u8] {
        self.0.remaining()
    }

    fn cut<T>(&self, part: &'static str, count: u32) -> Error {
        Error::Cut {
            part,
            needed: u64::from(count) * size_of::<T>() as u64,
            available: self.remaining().len(),
        }
    }
}
