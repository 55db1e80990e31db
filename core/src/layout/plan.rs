//! How to swap a record of mixed fields, worked out once.

use super::{Element, FieldType, places::Places, shape::Shape};
use crate::kernel::{HAS_SHUFFLE, Pattern};

/// Enough for nearly any header. A record of more runs is swapped from its description.
const MAX_RUNS: usize = if HAS_SHUFFLE { 64 } else { 24 };

/// Values of one width, side by side in a record.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) offset: usize,
    /// In bytes.
    pub(super) len: usize,
    pub(super) width: usize,
}

#[derive(Clone)]
pub(crate) struct Plan {
    pub(super) shape: Shape,
    /// For the vector kernels, if the record fits one.
    pub(super) pattern: Option<Pattern>,
    runs: [Run; MAX_RUNS],
    /// More than `MAX_RUNS` if they did not all fit.
    run_count: usize,
}

impl Plan {
    /// The plan for a row of `element`s. One whose values all have one width needs none.
    pub(crate) const fn new(element: Element<'_>) -> Self {
        let shape = element.shape();
        let mixed = shape.width.is_none();
        let mut plan = Self {
            pattern: if mixed {
                Pattern::new(shape.size)
            } else {
                None
            },
            shape,
            runs: [Run {
                offset: 0,
                len: 0,
                width: 1,
            }; MAX_RUNS],
            run_count: 0,
        };
        if mixed {
            plan.add(&FieldType::one(element), &Places::START);
        }
        if let Some(pattern) = &mut plan.pattern {
            pattern.repeat();
        }
        plan
    }

    pub(crate) const fn into_pattern(self) -> Option<Pattern> {
        self.pattern
    }

    /// The runs of values that move, if they all fit.
    pub(super) fn runs(&self) -> Option<&[Run]> {
        self.runs.get(..self.run_count)
    }

    const fn add(&mut self, ty: &FieldType<'_>, places: &Places<'_>) {
        let shape = ty.shape();
        match (shape.width, ty.element) {
            (Some(1), _) | (None, Element::Scalar(_)) => {}
            (Some(width), _) => {
                let mut index = 0;
                while index < places.count() && self.has_room() {
                    self.add_run(Run {
                        offset: places.nth(index),
                        len: shape.size,
                        width,
                    });
                    index += 1;
                }
            }
            (None, Element::Group(group)) => {
                let mut fields = group.fields();
                while self.has_room()
                    && let Some(field) = fields.advance()
                {
                    self.add(&field.ty, &places.within(ty, field.offset));
                }
            }
        }
    }

    /// Once nothing more fits, the rest of a large record is not worth a visit.
    const fn has_room(&self) -> bool {
        self.pattern.is_some() || self.run_count <= MAX_RUNS
    }

    const fn add_run(&mut self, run: Run) {
        if let Some(pattern) = &mut self.pattern {
            pattern.reverse(run.offset, run.len, run.width);
        }
        match self.runs.split_at_mut_checked(self.run_count) {
            Some(([.., last], _))
                if last.width == run.width && last.offset + last.len == run.offset =>
            {
                last.len += run.len
            }
            Some((_, [free, ..])) => {
                *free = run;
                self.run_count += 1;
            }
            _ => self.run_count = MAX_RUNS + 1,
        }
    }
}

/// A plan that fell back to a slower way would still give the right bytes.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::parse::parse;

    fn plan(text: &str) -> Plan {
        Plan::new(Element::Group(parse(text).unwrap()))
    }

    #[test]
    fn neighbours_of_one_width_are_one_run() {
        assert_eq!(plan("u16 (i16 u16)[3]").shape.width, Some(2));
        let mixed = plan("u32 f32[2] u8 u16 u16");
        let runs = mixed.runs().unwrap().iter();
        assert!(
            runs.map(|run| (run.offset, run.len, run.width))
                .eq([(0, 12, 4), (13, 4, 2)])
        );
    }

    #[test]
    fn a_small_mixed_record_is_shuffled_where_the_cpu_can() {
        assert_eq!(plan("u32 u16 u8 u8").into_pattern().is_some(), HAS_SHUFFLE);
    }

    #[test]
    fn a_float_anywhere_is_noticed() {
        assert!(plan("u32 (u8 f32)[2] u32").shape.has_float);
        assert!(!plan("u32 u64").shape.has_float);
    }
}
