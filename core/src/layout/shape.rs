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
    pub(crate) stores: usize,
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

    /// With padding up to a multiple of `align`, a power of two.
    pub(super) const fn padded_to(self, align: usize) -> Self {
        self.followed_by(Self {
            size: self.size.wrapping_neg() & align.wrapping_sub(1),
            ..Self::EMPTY
        })
    }
}
