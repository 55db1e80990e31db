use std::io::{self, Read};

/// Reads CR and CR LF as LF, so that lines are counted as an editor counts them.
pub struct LineFeeds<R> {
    source: R,
    follows_cr: bool,
}

impl<R> LineFeeds<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            follows_cr: false,
        }
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.source.read(buffer)?;
            if read == 0 || !(self.follows_cr || buffer[..read].contains(&b'\r')) {
                return Ok(read);
            }
            let mut kept = 0;
            for index in 0..read {
                let byte = buffer[index];
                if !(self.follows_cr && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.follows_cr = byte == b'\r';
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
