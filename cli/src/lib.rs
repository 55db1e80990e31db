//! Convert, read and edit binary assets in either byte order.
