//! A track's tiles as pictures: a record of LIBRARY.TTF, put together from LIBRARY.CMP.

use crate::{Error, Level, cmp::Members, error::room, ttf::TexTemplate};

/// The width and height of each member, in pixels.
const CELL: usize = 32;

/// Writes a tile's RGBA to the start of `buffer`, top row first, and returns the
/// [`Level::rgba_len`] bytes that it fills.
pub fn to_rgba<'b>(
    tile: &TexTemplate,
    level: Level,
    library: &Members,
    buffer: &'b mut [u8],
) -> Result<&'b mut [u8], Error> {
    let rgba = room(buffer, level.rgba_len())?;
    let (canvas, side) = (rgba.as_chunks_mut().0, level.side());
    let (mut left, mut top) = (0, 0);
    for &member in tile.members(level) {
        let image = match library.image(member.into()) {
            Ok(image) if [image.width(), image.height()] == [CELL as u32; 2] => image,
            Err(error @ Error::NoMember { .. }) => return Err(error),
            _ => return Err(Error::NotATileImage { member }),
        };
        image.paint(
            canvas.get_mut(top * side + left..).unwrap_or_default(),
            side,
        );
        left += CELL;
        if left == side {
            (left, top) = (0, top + CELL);
        }
    }
    Ok(rgba)
}
