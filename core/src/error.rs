/// Why bytes, records or memory did not fit. The call that returned it has changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The bytes end inside a record.
    #[error(
        "{len} bytes are not a whole number of {record_size}-byte records: {} left over",
        len.checked_rem(*record_size).unwrap_or(*len)
    )]
    Ragged {
        /// Bytes given.
        len: usize,
        /// Bytes in one record.
        record_size: usize,
    },
    /// The input and the output differ in size.
    #[error("the input is {input} bytes, but the output is {output}")]
    SizeMismatch {
        /// Bytes in the input.
        input: usize,
        /// Bytes in the output.
        output: usize,
    },
    /// The bytes cannot become records where they lie.
    #[error("the records must be aligned to {needed} bytes, but the memory is aligned to {found}")]
    Misaligned {
        /// The alignment of the record type.
        needed: usize,
        /// The alignment of the memory.
        found: usize,
    },
    /// A cursor reached the end of its bytes.
    #[error("{needed} bytes are needed at offset {offset}, but {available} are left")]
    Truncated {
        /// Where the cursor stands.
        offset: usize,
        /// Bytes asked for.
        needed: usize,
        /// Bytes from `offset` to the end.
        available: usize,
    },
    /// A container of fixed capacity is too small.
    #[error("there are {needed} records, but room for {available}")]
    Capacity {
        /// Records in the input.
        needed: usize,
        /// Records that the container can still take.
        available: usize,
    },
    /// The allocator refused.
    #[error("out of memory: could not allocate {bytes} bytes")]
    OutOfMemory {
        /// Bytes asked for.
        bytes: usize,
    },
    /// The size in bytes overflows.
    #[error("{count} records of {record_size} bytes do not fit in the address space")]
    TooLarge {
        /// Records asked for.
        count: usize,
        /// Bytes in one record.
        record_size: usize,
    },
}

/// How many records of `record_size` bytes make up exactly `len` bytes.
#[inline(always)]
pub(crate) const fn whole_records(len: usize, record_size: usize) -> Result<usize, Error> {
    match len.checked_div(record_size) {
        Some(count) if count * record_size == len => Ok(count),
        _ => Err(Error::Ragged { len, record_size }),
    }
}
