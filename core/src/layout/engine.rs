//! Applies a layout that is known only at run time.

use super::{
    Element, FieldType,
    plan::{Plan, Run},
};
use crate::kernel::{self, Kernel, Span, by_width};

/// Without a shuffle, each run is applied to a whole batch of records before the next, so that the
/// choice of width is made once for all. A batch of this size stays in the first-level cache.
const BATCH_LEN: usize = 16 * 1024;

/// Under this many bytes, neither a kernel nor a batch repays its set-up.
const FEW_LEN: usize = 72;

/// An array of groups repays a plan of its own if it is long enough for a kernel, and there is this
/// much of it in the batch.
const LONG_ARRAY: usize = 128;
const WORTH_A_PLAN: usize = 2048;

/// Swaps the whole `element`s in `span`. `plan` must be that element's.
#[inline]
pub(super) fn swap<const COPY: bool>(
    kernel: Option<Kernel>,
    element: &Element<'_>,
    plan: &Plan,
    mut span: Span<'_, COPY>,
) {
    if let Some(width) = plan.shape.width {
        return kernel::reverse(kernel, width, span);
    }
    if span.len() < FEW_LEN
        && let Some(runs) = plan.runs()
    {
        return swap_few::<COPY>(runs, plan.shape.size, span.source, span.dest);
    }
    if let Some(pattern) = &plan.pattern
        && (COPY || !plan.shape.is_sparse())
        && kernel::try_shuffle(kernel, pattern, &mut span)
    {
        return;
    }
    swap_by_runs(kernel, element, plan, span);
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
    let stride = plan.shape.size.max(1);
    // Reading a description costs more than applying it to a few records, however large.
    let fewest = if plan.runs().is_some() { 1 } else { 32 };
    let batch_len = if span.len() <= BATCH_LEN {
        BATCH_LEN
    } else {
        (BATCH_LEN / stride).max(fewest).saturating_mul(stride)
    };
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
            None => batch.swap_described(
                &FieldType {
                    element: *element,
                    count: None,
                },
                0,
            ),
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
    /// Swaps the field of type `ty` at `offset` in each record.
    fn swap_described(&mut self, ty: &FieldType<'_>, offset: usize) {
        let shape = ty.shape();
        match (shape.width, ty.element) {
            (Some(width), _) => self.swap_run(Run {
                offset,
                len: shape.size,
                width,
            }),
            (None, Element::Group(_)) if ty.count > Some(1) && self.repays_a_plan(shape.size) => {
                self.swap_array(&ty.element, offset, shape.size);
            }
            (None, Element::Group(group)) => {
                for field in group.fields() {
                    for index in 0..ty.count.unwrap_or(1) {
                        self.swap_described(
                            &field.ty,
                            offset + index * group.size() + field.offset,
                        );
                    }
                }
            }
            (None, Element::Scalar(_)) => {}
        }
    }

    fn repays_a_plan(&self, array_len: usize) -> bool {
        array_len >= LONG_ARRAY && self.bytes.len() / self.stride.max(1) * array_len >= WORTH_A_PLAN
    }

    /// Out of line, so that only the levels of nesting that need a plan have one on the stack.
    #[inline(never)]
    fn swap_array(&mut self, element: &Element<'_>, offset: usize, len: usize) {
        let (kernel, plan) = (self.kernel, Plan::new(*element));
        self.for_each(offset, len, |array| swap(kernel, element, &plan, array));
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
