//! The asset formats of wipEout, without std or a heap.
