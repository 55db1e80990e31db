//! Each format the plain way, straight from its description. The tests and the fuzzers compare the
//! library with these, and the benchmarks race it against them.

/// Unpacks an LZSS stream a bit at a time, through a ring. Returns whether it fills `output` exactly.
pub fn unpack(stream: &[u8], output: &mut [u8]) -> bool {
    let (mut bytes, mut byte, mut mask) = (stream.iter(), 0, 0_u8);
    let mut bits = |count: u32| {
        let mut value = 0;
        for _ in 0..count {
            if mask == 0 {
                (byte, mask) = (*bytes.next()?, 0x80);
            }
            value = value << 1 | usize::from(byte & mask != 0);
            mask >>= 1;
        }
        Some(value)
    };
    let (mut ring, mut len) = ([0; 8192], 0);
    let mut run = || loop {
        if bits(1)? == 1 {
            let literal = bits(8)? as u8;
            *output.get_mut(len)? = literal;
            len += 1;
            ring[len % 8192] = literal;
            continue;
        }
        let slot = bits(13)?;
        if slot == 0 || slot > len {
            return Some(slot == 0 && len == output.len());
        }
        for step in 0..bits(4)? + 3 {
            let copy = ring[(slot + step) % 8192];
            *output.get_mut(len)? = copy;
            len += 1;
            ring[len % 8192] = copy;
        }
    };
    run() == Some(true)
}

#[inline(always)]
fn widen(colour: u16) -> [u8; 4] {
    let channel = |shift: u32| {
        let value = u32::from(colour) >> shift & 31;
        value << 3 | value >> 2
    };
    let alpha = if colour == 0 { 0 } else { 255 };
    (channel(0) | channel(5) << 8 | channel(10) << 16 | alpha << 24).to_le_bytes()
}

/// Converts each pixel's colour on its own. Returns the bytes written to `rgba`.
pub fn tim_to_rgba(file: &[u8], rgba: &mut [u8]) -> Option<usize> {
    let word = |bytes: &[u8], at: usize| Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let long = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let block = |at: usize| {
        let (row, rows) = (
            2 * usize::from(word(file, at.checked_add(8)?)?),
            usize::from(word(file, at + 10)?),
        );
        Some((
            file.get(at + 12..)?.get(..row.checked_mul(rows)?)?,
            row,
            rows,
        ))
    };

    let (mode, has_palette) = (long(4)? & 7, long(4)? & 8 != 0);
    let (mut palette, mut at) = (None, 8);
    if has_palette {
        let (colours, row, rows) = block(at)?;
        palette = colours.get(..row).filter(|_| rows > 0);
        at = at.checked_add(long(at)?.max(12 + colours.len()))?;
    }
    let (data, row, rows) = block(at)?;
    let width = *[row * 2, row, row / 2, row / 3]
        .get(mode)
        .filter(|_| long(0) == Some(0x10))?;
    let palette = if mode < 2 {
        palette?.as_chunks().0
    } else {
        &[]
    };
    let look_up = |index: u8| Some(widen(u16::from_le_bytes(*palette.get(usize::from(index))?)));
    let pixels = rgba.as_chunks_mut().0.get_mut(..width * rows)?;
    match mode {
        0 => {
            for (pair, [left, right]) in data.iter().zip(pixels.as_chunks_mut().0) {
                (*left, *right) = (look_up(pair & 15)?, look_up(pair >> 4)?);
            }
        }
        1 => {
            for (index, pixel) in data.iter().zip(pixels) {
                *pixel = look_up(*index)?;
            }
        }
        2 => {
            for (colour, pixel) in data.as_chunks().0.iter().zip(pixels) {
                *pixel = widen(u16::from_le_bytes(*colour));
            }
        }
        _ => {
            for (row, pixels) in data.chunks(row.max(1)).zip(pixels.chunks_mut(width.max(1))) {
                for (&[red, green, blue], pixel) in row.as_chunks().0.iter().zip(pixels) {
                    *pixel = [red, green, blue, 255];
                }
            }
        }
    }
    Some(width * rows * 4)
}

/// Reads each field, big-endian if `BIG`, and writes it back in the other order.
struct Fields<'a, const BIG: bool>(&'a mut [u8]);

impl<const BIG: bool> Fields<'_, BIG> {
    #[inline(always)]
    fn field<const N: usize>(&mut self, change: impl Fn([u8; N]) -> [u8; N]) -> Option<[u8; N]> {
        let (field, rest) = std::mem::take(&mut self.0).split_first_chunk_mut()?;
        self.0 = rest;
        Some(std::mem::replace(field, change(*field)))
    }

    #[inline(always)]
    fn bytes<const N: usize>(&mut self) -> Option<()> {
        self.field::<N>(|bytes| bytes).map(drop)
    }

    #[inline(always)]
    fn word(&mut self) -> Option<u16> {
        self.field(|bytes| u16::from_be_bytes(bytes).to_le_bytes())
            .map(if BIG {
                u16::from_be_bytes
            } else {
                u16::from_le_bytes
            })
    }

    /// `WORDS` 16-bit fields, `LONGS` 32-bit fields, then `BYTES` bytes that do not move.
    #[inline(always)]
    fn group<const WORDS: usize, const LONGS: usize, const BYTES: usize>(&mut self) -> Option<()> {
        for _ in 0..WORDS {
            self.word()?;
        }
        for _ in 0..LONGS {
            self.field(|bytes| u32::from_be_bytes(bytes).to_le_bytes())?;
        }
        self.bytes::<BYTES>()
    }

    /// Returns the counts of vertices, normals and primitives.
    #[inline(always)]
    fn header(&mut self) -> Option<[u16; 3]> {
        self.bytes::<16>()?;
        let mut counts = [0; 3];
        for count in &mut counts {
            *count = self.word()?;
            self.bytes::<6>()?;
        }
        self.bytes::<12>()?;
        self.group::<0, 1, 0>()?;
        self.group::<1, 0, 6>()?;
        for _ in 0..2 {
            self.group::<9, 0, 2>()?;
            self.group::<0, 3, 0>()?;
        }
        self.group::<1, 0, 14>()?;
        Some(counts)
    }

    #[inline(always)]
    fn primitive(&mut self) -> Option<()> {
        let (code, _flags) = (self.word()?, self.word()?);
        match code {
            1 => self.group::<3, 0, 6>(),
            2 => self.group::<6, 0, 12>(),
            3 | 10 | 11 | 12 => self.group::<4, 0, 4>(),
            4 => self.group::<7, 0, 14>(),
            5 => self.group::<3, 0, 14>(),
            6 => self.group::<6, 0, 20>(),
            7 => self.group::<4, 0, 16>(),
            8 => self.group::<7, 0, 26>(),
            13 => self.group::<7, 0, 10>(),
            14 => self.group::<5, 0, 6>(),
            15 => self.group::<8, 0, 12>(),
            16 => self.group::<6, 0, 12>(),
            17 => self.group::<9, 0, 18>(),
            18 => self.group::<8, 0, 16>(),
            19 => self.group::<11, 0, 26>(),
            20 => {
                self.group::<0, 3, 4>()?;
                self.group::<0, 3, 4>()?;
                self.group::<0, 3, 8>()
            }
            21 => self.group::<3, 0, 6>(),
            22 => {
                self.group::<0, 3, 8>()?;
                self.group::<2, 0, 0>()
            }
            23 => {
                self.group::<0, 3, 4>()?;
                self.group::<3, 0, 6>()?;
                self.group::<4, 0, 0>()
            }
            _ => None,
        }
    }
}

/// Changes the byte order of a PRM file, which is big-endian if `BIG`, field by field.
pub fn swap_prm<const BIG: bool>(file: &mut [u8]) -> Option<()> {
    let mut fields = Fields::<BIG>(file);
    while !fields.0.is_empty() {
        let [vertices, normals, primitives] = fields.header()?;
        for _ in 0..u32::from(vertices) + u32::from(normals) {
            fields.group::<3, 0, 2>()?;
        }
        for _ in 0..primitives {
            fields.primitive()?;
        }
    }
    Some(())
}
