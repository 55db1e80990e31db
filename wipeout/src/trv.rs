//! TRACK.TRV: the track's vertices.

use byteflip::Record;
use bytemuck::{Pod, Zeroable};

use crate::table::table_functions;

/// A corner of the track's faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Vertex {
    /// x, y and z, with y pointing down.
    pub position: [i32; 3],
    /// Padding.
    pub junk: [u8; 4],
}

table_functions!(Vertex);
