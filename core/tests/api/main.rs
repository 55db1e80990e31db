//! The public interface, held to literal values and to a naive reference.

mod buffer;
#[cfg(unix)]
mod kernels;
mod layout_text;
mod random_layouts;
mod records;
mod reference;
mod scalars;
mod slices;
mod slurp;
mod streams;
