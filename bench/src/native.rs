//! Rivals that are not built with the benchmarks' compiler flags.
#![allow(unsafe_code)]

use std::{fs, process::Command};

use libloading::Library;

/// Swaps `count` values in place. VOLK's functions have this form.
type Swap = unsafe extern "C" fn(values: *mut u8, count: u32);

/// A function from a shared library that swaps values of one width in place.
#[derive(Clone, Copy)]
pub struct Native {
    swap: Swap,
    width: usize,
}

impl Native {
    /// VOLK's swap, if the library is installed (Debian's `libvolk2-dev`).
    pub fn volk(width: usize) -> Option<Self> {
        // SAFETY: VOLK runs nothing harmful on loading.
        let library = Box::leak(Box::new(
            unsafe { Library::new(libloading::library_filename("volk")) }.ok()?,
        ));
        // SAFETY: The symbol is a variable that holds such a function.
        let variable =
            *unsafe { library.get::<*const Swap>(format!("volk_{}u_byteswap", width * 8)) }.ok()?;
        let read = || Self {
            // SAFETY: The library stays loaded.
            swap: unsafe { *variable },
            width,
        };
        // The first call chooses the kernel, and stores it in the variable.
        read().swap(bytemuck::cast_slice_mut(&mut [0_u64]));
        Some(read())
    }

    /// A plain loop, compiled for this very CPU. On aligned data that is a bare vector load,
    /// shuffle and store, which is the hardware's limit.
    pub fn plain_loop(width: usize) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let (source, output) = (folder.path().join("swap.rs"), folder.path().join("swap.so"));
        let code = format!(
            "#[no_mangle] pub unsafe extern \"C\" fn swap(values: *mut u{}, count: u32) {{
                for value in std::slice::from_raw_parts_mut(values, count as usize) {{ *value = value.swap_bytes(); }}
            }}",
            width * 8
        );
        fs::write(&source, code).expect("a temporary file");
        let flags = [
            "-Copt-level=3",
            "-Ctarget-cpu=native",
            "--crate-type=cdylib",
            "-o",
        ];
        assert!(
            Command::new("rustc")
                .arg(source)
                .args(flags)
                .arg(&output)
                .status()
                .expect("rustc")
                .success()
        );
        // SAFETY: It is the code above.
        let library = Box::leak(Box::new(
            unsafe { Library::new(&output) }.expect("the library just built"),
        ));
        Self {
            // SAFETY: Likewise, and it stays loaded.
            swap: *unsafe { library.get("swap") }.expect("the function above"),
            width,
        }
    }

    /// Swaps the values in `bytes`, which must be aligned for them.
    #[inline]
    pub fn swap(&self, bytes: &mut [u8]) {
        assert!(bytes.as_ptr().addr() & (self.width - 1) == 0);
        let count = (bytes.len() >> self.width.trailing_zeros()) as u32;
        // SAFETY: That many aligned values lie within `bytes`.
        unsafe { (self.swap)(bytes.as_mut_ptr(), count) }
    }
}
