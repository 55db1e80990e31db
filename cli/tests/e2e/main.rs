//! The `byteflip` command, run as a user runs it: from a shell, in an empty folder.
//!
//! With `CARGO_TARGET_<TRIPLE>_RUNNER` set, the command runs behind that runner, so the same
//! expectations hold it to the same output on an emulated CPU.
#![cfg(unix)]

mod docs;
mod dump;
mod nothing_lost;
mod pack;
mod sandbox;
mod swap;
mod terminal;
mod wipeout;
