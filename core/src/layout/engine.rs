//! Applies a layout that is known only at run time.

use super::{
    Element, FieldType,
    places::Places,
    plan::{Plan, Run},
};
use crate::kernel::{self, Kernel, Span, by_width};

/// Without a shuffle, each run is applied to a whole batch of records before the next, so that the
/// choice of width is made once for all. A batch of this size stays in the first-level cache.
const BATCH_LEN: usize = 16 * 1024;

/// A record whose runs do not fit its plan has its text read for each batch, which must be this
/// many times as long for that not to matter.
const BYTES_PER_TEXT_BYTE: usize = 256;
/// What planning its arrays adds, in bytes of text.
const PLAN_COST: usize = 1024;

/// Under this many bytes, a batch does not repay its set-up.
const FEW_LEN: usize = 72;

/// An array of groups repays a plan of its own if it is long enough for a kernel, and there is this
/// much of it in the batch.
const LONG_ARRAY: usize = 128;
const WORTH_A_PLAN: usize = 2048;

/// Swaps the whole `element`s in `span`. `plan` must be that element's.
///
/// It only chooses, so that `Layout`'s calls are small enough to inline, and fold for a known type.
#[inline(always)]
pub(super) fn swap<const COPY: bool>(
    kernel: Option<Kernel>,
    element: &Element<'_>,
    plan: &Plan,
    mut span: Span<'_, COPY>,
) {
    if let Some(pattern) = &plan.pattern
        && (COPY || !plan.shape.is_sparse())
        && kernel::try_shuffle(kernel, pattern, &mut span)
    {
        return;
    }
    match plan.shape.width {
        Some(width) => swap_uniform::<COPY>(kernel, width, span.source, span.dest),
        None => swap_by_runs(kernel, element, plan, span),
    }
}

#[inline(never)]
fn swap_uniform<const COPY: bool>(
    kernel: Option<Kernel>,
    width: usize,
    source: &[u8],
    dest: &mut [u8],
) {
    kernel::reverse(kernel, width, Span::<COPY>::new(source, dest));
}

/// One record after another, with nothing to set up.
#[inline(never)]
fn swap_few<const COPY: bool>(runs: &[Run], size: usize, source: &[u8], dest: &mut [u8]) {
    Span::<COPY>::new(source, dest).keep();
    let mut records = Span::in_place(dest);
    while let Some(mut record) = records.take(size.max(1)) {
        for run in runs {
            let values = record.part(run.offset, run.len);
            by_width!(run.width, WIDTH => values.reverse_each::<WIDTH>(), _ => {});
        }
    }
}

#[inline(never)]
fn swap_by_runs<const COPY: bool>(
    kernel: Option<Kernel>,
    element: &Element<'_>,
    plan: &Plan,
    mut span: Span<'_, COPY>,
) {
    if span.len() < FEW_LEN
        && let Some(runs) = plan.runs()
    {
        return swap_few::<COPY>(runs, plan.shape.size, span.source, span.dest);
    }
    let stride = plan.shape.size.max(1);
    let wanted_len = match (plan.runs(), element) {
        (None, Element::Group(group)) => group
            .text_len()
            .saturating_add(PLAN_COST)
            .saturating_mul(BYTES_PER_TEXT_BYTE),
        _ => BATCH_LEN,
    };
    let batch_len = wanted_len.div_ceil(stride).saturating_mul(stride);
    while span.len() > 0
        && let Some(mut batch) = span.take(batch_len.min(span.len()))
    {
        batch.part(0, batch.len()).keep();
        let mut batch = Batch {
            kernel,
            bytes: batch.dest,
            stride,
        };
        match plan.runs() {
            Some(runs) => runs.iter().for_each(|run| batch.swap_run(*run)),
            None => batch.swap_described(&FieldType::one(*element), &Places::START),
        }
    }
}

/// Records that are swapped in place, one run at a time.
struct Batch<'a> {
    kernel: Option<Kernel>,
    bytes: &'a mut [u8],
    stride: usize,
}

impl Batch<'_> {
    /// Swaps the field of type `ty` at `places` in each record.
    fn swap_described(&mut self, ty: &FieldType<'_>, places: &Places<'_>) {
        let shape = ty.shape();
        match (shape.width, ty.element) {
            (Some(1), _) | (None, Element::Scalar(_)) => {}
            (Some(width), _) => {
                for index in 0..places.count() {
                    self.swap_run(Run {
                        offset: places.nth(index),
                        len: shape.size,
                        width,
                    });
                }
            }
            (None, Element::Group(_)) if self.try_swap_array(ty, places) => {}
            (None, Element::Group(group)) => {
                for field in group.fields() {
                    self.swap_described(&field.ty, &places.within(ty, field.offset));
                }
            }
        }
    }

    /// Swaps an array of groups by a plan of its own, if that fits and is worth making. It is out
    /// of line, so that the stack holds one such plan at a time.
    #[inline(never)]
    fn try_swap_array(&mut self, ty: &FieldType<'_>, places: &Places<'_>) -> bool {
        let (len, records) = (ty.size(), self.bytes.len() / self.stride.max(1));
        if ty.count <= Some(1) || len < LONG_ARRAY || len * places.count() * records < WORTH_A_PLAN
        {
            return false;
        }
        let (kernel, plan) = (self.kernel, Plan::new(ty.element));
        if plan.runs().is_none() {
            return false;
        }
        for index in 0..places.count() {
            self.for_each(places.nth(index), len, |array| {
                swap(kernel, &ty.element, &plan, array)
            });
        }
        true
    }

    #[inline]
    fn swap_run(&mut self, run: Run) {
        by_width!(run.width, WIDTH => self.reverse::<WIDTH>(run), _ => {});
    }

    #[inline(always)]
    fn reverse<const WIDTH: usize>(&mut self, Run { offset, len, .. }: Run) {
        let kernel = self.kernel;
        if len == WIDTH {
            self.for_each(offset, WIDTH, |value| value.reverse_one::<WIDTH>());
        } else {
            self.for_each(offset, len, |values| {
                kernel::reverse_values::<WIDTH, false>(kernel, values)
            });
        }
    }

    /// Visits the `len` bytes at `offset` of each record.
    #[inline(always)]
    fn for_each(&mut self, offset: usize, len: usize, mut visit: impl FnMut(Span<'_, false>)) {
        if self.stride == 0 || offset > self.stride || len > self.stride - offset {
            return;
        }
        let mut records = Span::in_place(self.bytes);
        while let Some(mut record) = records.take(self.stride) {
            visit(record.part(offset, len));
        }
    }
}
