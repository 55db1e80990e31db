//! Pixels of each depth to RGBA.

use byteflip::Kernel;

use super::{Depth, Image};

type Rgba = [u8; 4];

impl Image<'_> {
    /// Paints the image at the start of `canvas`, whose rows are `stride` pixels apart.
    pub(crate) fn paint(&self, canvas: &mut [Rgba], stride: usize) {
        match self.depth {
            Depth::Indexed4 => {
                let colours = self.colours::<16>();
                self.each_row(canvas, stride, |row, pixels| paint_4(row, &colours, pixels));
            }
            Depth::Indexed8 => self.paint_through_256_colours(canvas, stride),
            Depth::Direct16 => self.each_row_vectorised(canvas, stride, paint_16),
            Depth::Direct24 => self.each_row_vectorised(canvas, stride, paint_24),
        }
    }

    /// Apart, so that only this depth takes 1 KiB of stack.
    #[inline(never)]
    fn paint_through_256_colours(&self, canvas: &mut [Rgba], stride: usize) {
        let colours = self.colours::<256>();
        self.each_row(canvas, stride, |row, pixels| paint_8(row, &colours, pixels));
    }

    #[inline(always)]
    fn colours<const COUNT: usize>(&self) -> [Rgba; COUNT] {
        let mut colours = [[0; 4]; COUNT];
        paint_16(self.palette, &mut colours);
        colours
    }

    #[inline(always)]
    fn each_row_vectorised(
        &self,
        canvas: &mut [Rgba],
        stride: usize,
        paint: impl Fn(&[u8], &mut [Rgba]),
    ) {
        Kernel::best().vectorise(
            #[inline(always)]
            || self.each_row(canvas, stride, paint),
        );
    }

    /// Rows with no gap between them, on either side, count as one.
    #[inline(always)]
    fn each_row(&self, mut canvas: &mut [Rgba], stride: usize, paint: impl Fn(&[u8], &mut [Rgba])) {
        let (mut rows, width) = (self.pixels.bytes, self.width() as usize);
        let is_padded = self.depth == Depth::Direct24 && !self.pixels.row_words.is_multiple_of(3);
        if stride == width && !is_padded {
            return paint(rows, canvas);
        }
        for _ in 0..self.pixels.rows {
            let row = rows.split_off(..self.pixels.row_len()).unwrap_or_default();
            paint(row, canvas.get_mut(..width).unwrap_or_default());
            canvas = canvas.get_mut(stride..).unwrap_or_default();
        }
    }
}

#[inline(always)]
fn paint_4(row: &[u8], colours: &[Rgba; 16], pixels: &mut [Rgba]) {
    for (word, pixels) in row.as_chunks().0.iter().zip(pixels.as_chunks_mut().0) {
        let word = usize::from(u16::from_le_bytes(*word));
        *pixels = [0, 4, 8, 12].map(|shift| colours[word >> shift & 0xF]);
    }
}

#[inline(always)]
fn paint_8(row: &[u8], colours: &[Rgba; 256], pixels: &mut [Rgba]) {
    for (index, pixel) in row.iter().zip(pixels) {
        *pixel = colours[usize::from(*index)];
    }
}

/// Works on two channels at once in 16 bits, without a branch, so that it vectorises well.
#[inline(always)]
fn paint_16(row: &[u8], pixels: &mut [Rgba]) {
    for (colour, pixel) in row.as_chunks().0.iter().zip(pixels) {
        let colour = u16::from_le_bytes(*colour);
        let red_green = (colour << 3 & 0x00F8) | (colour << 6 & 0xF800);
        let red_green = red_green | (red_green >> 5 & 0x0707);
        // The high half of this product is the five bits, followed by their own top three.
        let blue = ((u32::from(colour & 0x7C00) * 0x210) >> 16) as u16;
        let blue_alpha = blue | if colour == 0 { 0 } else { 0xFF00 };
        // Stored as one word, the halves would be widened to 32 bits first, at twice the cost.
        let [low, high]: &mut [[u8; 2]; 2] = bytemuck::must_cast_mut(pixel);
        (*low, *high) = (red_green.to_le_bytes(), blue_alpha.to_le_bytes());
    }
}

/// Copies four bytes for each three, and makes the fourth opaque.
#[inline(always)]
fn paint_24(mut row: &[u8], mut pixels: &mut [Rgba]) {
    const OPAQUE: u32 = u32::from_ne_bytes([0, 0, 0, 0xFF]);
    const BLOCK: usize = 8;
    while pixels.len() >= BLOCK
        && let Some(triples) = row.first_chunk::<{ 3 * BLOCK + 1 }>()
    {
        let block = pixels.split_off_mut(..BLOCK).unwrap_or_default();
        for (index, pixel) in block.iter_mut().enumerate() {
            let bytes = triples.get(3 * index..).and_then(<[u8]>::first_chunk);
            *pixel = (bytes.map_or(0, |bytes| u32::from_ne_bytes(*bytes)) | OPAQUE).to_ne_bytes();
        }
        row = row.get(3 * BLOCK..).unwrap_or_default();
    }
    for (&[red, green, blue], pixel) in row.as_chunks().0.iter().zip(pixels) {
        *pixel = [red, green, blue, 0xFF];
    }
}
