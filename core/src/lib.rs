//! Change the byte order of numbers, slices and records at vector speed, without std or a heap.
