use super::Scalar;

/// What the engine needs to know of a type, summed up so that nobody has to walk its fields.
///
/// Sizes saturate, and whoever builds one checks the result against its own limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) size: usize,
    /// The alignment that C would give it.
    pub(super) align: usize,
    /// The width of every value, if all have the same. Padding counts as values of one byte.
    pub(crate) width: Option<usize>,
    /// About how many stores a compiled swap of the fields, one by one, takes.
    pub(super) stores: usize,
    pub(crate) has_float: bool,
}

impl Shape {
    pub(super) const EMPTY: Self = Self {
        size: 0,
        align: 1,
        width: Some(1),
        stores: 0,
        has_float: false,
    };

    pub(super) const fn of(scalar: Scalar) -> Self {
        let size = scalar.size();
        Self {
            size,
            // C has no integers of three or six bytes; programs keep them in arrays of bytes.
            align: if size.is_power_of_two() { size } else { 1 },
            width: Some(size),
            stores: match size {
                1 => 0,
                2 | 4 | 8 => 1,
                _ => 2,
            },
            has_float: matches!(scalar, Scalar::F32 | Scalar::F64),
        }
    }

    pub(super) const fn times(self, count: usize) -> Self {
        let stores = match self.width {
            // Compilers swap eight of these in one vector, even without a shuffle instruction.
            Some(2) => count / 4 + count % 4,
            _ => count,
        };
        Self {
            size: self.size.saturating_mul(count),
            stores: self.stores.saturating_mul(stores),
            ..self
        }
    }

    pub(super) const fn followed_by(self, next: Self) -> Self {
        Self {
            size: self.size.saturating_add(next.size),
            align: if self.align > next.align {
                self.align
            } else {
                next.align
            },
            width: match (self.width, next.width) {
                _ if next.size == 0 => self.width,
                _ if self.size == 0 => next.width,
                (Some(width), Some(next_width)) if width == next_width => Some(width),
                _ => None,
            },
            stores: self.stores.saturating_add(next.stores),
            has_float: self.has_float || next.has_float,
        }
    }

    /// The length of a row from which shuffling every byte beats compiled code that stores only
    /// the values that move, and copies the rest if `copying`. Vectors are `wide` if they have more
    /// than 16 bytes.
    pub(crate) const fn shuffle_from(&self, copying: bool, wide: bool) -> usize {
        /// The time that a call of a kernel and its edges take, in scalar stores.
        const START_UP: usize = 46;
        /// The widest gather takes no less, and a narrower one is no sure gain.
        const SHORTEST: usize = 288;
        // What a kernel gets through in the time of one scalar store.
        let bytes_per_store = if wide { 14 } else { 8 };
        let stores = self
            .stores
            .saturating_add(if copying { self.size / 16 } else { 0 });
        let saved_per_record = stores
            .saturating_mul(bytes_per_store)
            .saturating_sub(self.size);
        match (START_UP * bytes_per_store)
            .saturating_mul(self.size)
            .checked_div(saved_per_record)
        {
            Some(len) if len < SHORTEST => SHORTEST,
            Some(len) => len,
            None => usize::MAX,
        }
    }

    /// Whether so few bytes move that even a loop over runs, at half the speed of compiled code,
    /// beats a shuffle in place.
    pub(super) const fn is_sparse(&self) -> bool {
        self.stores < self.size / 32
    }

    /// With padding up to a multiple of `align`, a power of two.
    pub(super) const fn padded_to(self, align: usize) -> Self {
        self.followed_by(Self {
            size: self.size.wrapping_neg() & align.wrapping_sub(1),
            ..Self::EMPTY
        })
    }
}
