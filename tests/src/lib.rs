//! The cases that every target runs.
