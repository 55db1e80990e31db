//! The Record derive of byteflip.
