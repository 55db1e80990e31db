//! LIBRARY.TTF: the images that make up each of a track's tiles. It is no TrueType font.
//!
//! ```
//! use byteflip::Endian;
//! use byteflip_wipeout::ttf;
//!
//! let mut file = [0; 42];
//! file[40..].copy_from_slice(&[0x01, 0x12]);
//! let [tile] = ttf::decode_array(&file, Endian::Big)?;
//! assert_eq!(tile.tex1, [274]);
//! # Ok::<(), byteflip_wipeout::Error>(())
//! ```

use byteflip::{Endian, Record};
use bytemuck::{Pod, Zeroable};

use crate::{Error, Level, table::table_functions};

/// One tile, as members of LIBRARY.CMP. Grids go row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable, Record)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct TexTemplate {
    /// Seen from near: a 4x4 grid.
    pub tex16: [u16; 16],
    /// From a medium distance: a 2x2 grid.
    pub tex4: [u16; 4],
    /// From afar.
    pub tex1: [u16; 1],
}

impl TexTemplate {
    /// The grid for `level`.
    pub const fn members(&self, level: Level) -> &[u16] {
        match level {
            Level::Near => &self.tex16,
            Level::Medium => &self.tex4,
            Level::Far => &self.tex1,
        }
    }
}

table_functions!(TexTemplate, refuse_fonts);

#[inline]
const fn refuse_fonts(bytes: &[u8], _: Endian) -> Result<(), Error> {
    let is_font = match bytes.first_chunk() {
        Some(b"OTTO" | b"true" | b"ttcf") => true,
        // These are also two good indices, so the name of the font's first table decides.
        Some([0, 1, 0, 0]) => matches!(
            bytes.first_chunk::<16>(),
            Some([.., b' '..=b'~', b' '..=b'~', b' '..=b'~', b' '..=b'~'])
        ),
        _ => false,
    };
    if is_font { Err(Error::Font) } else { Ok(()) }
}
