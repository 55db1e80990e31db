//! byteflip as a static library for C and C++.
