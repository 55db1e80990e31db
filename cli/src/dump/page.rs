//! Text made of very short pieces. They are written with stores of a fixed size, each over the
//! spare end of the one before: a formatting library hands back a slice, and copying that into a
//! vector takes longer than making it.

const EIGHT_DIGITS: u64 = 100_000_000;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
const BLOCK: usize = 16;

/// Its methods are all inlined, so that the length stays in a register.
pub struct Page<'a> {
    bytes: &'a mut [u8],
    len: usize,
    draft: &'a mut Vec<u8>,
}

/// Text that is written over and over.
pub struct Literal {
    first: [u8; BLOCK],
    rest: Vec<u8>,
    len: usize,
}

impl Literal {
    pub fn new(text: &str) -> Self {
        let mut first = [0; BLOCK];
        let (start, rest) = text.as_bytes().split_at(text.len().min(BLOCK));
        first[..start.len()].copy_from_slice(start);
        Self {
            first,
            rest: rest.into(),
            len: text.len(),
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }
}

impl Page<'_> {
    /// The text that `write` puts on a page, which must be no longer than `max_len`.
    #[inline(always)]
    pub fn fill(memory: &mut Vec<u8>, max_len: usize, write: impl FnOnce(&mut Page)) -> &[u8] {
        if memory.len() < max_len + BLOCK {
            *memory = vec![0; max_len + BLOCK];
        }
        let mut page = Page {
            bytes: memory,
            len: 0,
            draft: &mut Vec::new(),
        };
        write(&mut page);
        let len = page.len;
        &memory[..len]
    }

    /// Lends the page to a function that is not inlined.
    #[inline(always)]
    pub fn lend(&mut self, write: impl FnOnce(&mut Page)) {
        let mut lent = Page {
            bytes: self.bytes,
            len: self.len,
            draft: self.draft,
        };
        write(&mut lent);
        self.len = lent.len;
    }

    /// Adds what `write` puts in a vector.
    #[inline(always)]
    pub fn draft(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.draft.clear();
        write(self.draft);
        self.bytes[self.len..][..self.draft.len()].copy_from_slice(self.draft);
        self.len += self.draft.len();
    }

    #[inline(always)]
    pub fn put(&mut self, text: &[u8]) {
        self.put_first(text, text.len());
    }

    #[inline(always)]
    fn put_first(&mut self, block: &[u8], len: usize) {
        if !block.is_empty() {
            self.bytes[self.len..][..block.len()].copy_from_slice(block);
            self.len += len;
        }
    }

    #[inline(always)]
    pub fn literal(&mut self, text: &Literal) {
        self.put_first(&text.first, text.len.min(BLOCK));
        self.put(&text.rest);
    }

    #[inline(always)]
    pub fn spaces(&mut self, mut count: usize) {
        while count > BLOCK {
            self.put(&[b' '; BLOCK]);
            count -= BLOCK;
        }
        self.put_first(&[b' '; BLOCK], count);
    }

    #[inline(always)]
    pub fn trim_end(&mut self) {
        self.len = self.bytes[..self.len].trim_ascii_end().len();
    }

    /// Adds a number, after the spaces that bring it to `width`, if there is one.
    #[inline(always)]
    pub fn decimal(&mut self, negative: bool, magnitude: u64, width: Option<usize>) {
        let (high, low) = (magnitude / EIGHT_DIGITS, magnitude % EIGHT_DIGITS);
        if high == 0 {
            self.digits(negative, magnitude, [], width);
        } else if high < EIGHT_DIGITS {
            self.digits(negative, high, [low], width);
        } else {
            self.digits(
                negative,
                high / EIGHT_DIGITS,
                [high % EIGHT_DIGITS, low],
                width,
            );
        }
    }

    /// `leading` loses its zeros, and the `full` groups of eight keep theirs.
    #[inline(always)]
    fn digits<const N: usize>(
        &mut self,
        negative: bool,
        leading: u64,
        full: [u64; N],
        width: Option<usize>,
    ) {
        // Counted from the number, so that what follows need not wait for its digits.
        let zeros: usize = (1..8)
            .map(|power| usize::from(leading < 10_u64.pow(power)))
            .sum();
        if let Some(width) = width {
            self.spaces(width.saturating_sub(usize::from(negative) + 8 - zeros + 8 * N));
        }
        self.put_first(b"-", usize::from(negative));
        self.put_first(
            &((eight_digits(leading) | ZEROS) >> (8 * zeros)).to_le_bytes(),
            8 - zeros,
        );
        for group in full {
            self.put(&(eight_digits(group) | ZEROS).to_le_bytes());
        }
    }
}

/// The digits of a number below 10^8, one to a byte, the first in the lowest. Each step splits all
/// parts at once, and divides by multiplying: 10486 / 2^20 for 100, and 103 / 2^10 for 10.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let number = number as u32;
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}
