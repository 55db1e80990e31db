//! Rivals that are not built with the benchmarks' compiler flags.
#![allow(unsafe_code)]

use std::{fs, process::Command};

use bytemuck::Pod;
use libloading::Library;

/// Swaps `count` values in place. VOLK's functions have this form.
type Swap<T> = unsafe extern "C" fn(values: *mut T, count: u32);

/// A function from a shared library that swaps integers of type `T` in place.
#[derive(Clone, Copy)]
pub struct Native<T>(Swap<T>);

impl<T: Pod> Native<T> {
    const BITS: usize = 8 * size_of::<T>();

    /// VOLK's swap, if the library is installed (Debian's `libvolk2-dev`).
    pub fn volk() -> Option<Self> {
        // SAFETY: VOLK runs nothing harmful on loading.
        let library = Box::leak(Box::new(
            unsafe { Library::new(libloading::library_filename("volk")) }.ok()?,
        ));
        // SAFETY: The symbol is a variable that holds such a function.
        let variable =
            *unsafe { library.get::<*const Swap<T>>(format!("volk_{}u_byteswap", Self::BITS)) }
                .ok()?;
        // SAFETY: The library stays loaded.
        let read = || Self(unsafe { *variable });
        // The first call chooses the kernel, and stores it in the variable.
        read().swap(&mut [T::zeroed()]);
        Some(read())
    }

    /// A plain loop, compiled for this very CPU. On aligned data that is a bare vector load,
    /// shuffle and store, which is the hardware's limit.
    pub fn plain_loop() -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let (source, output) = (folder.path().join("swap.rs"), folder.path().join("swap.so"));
        let code = format!(
            "#[no_mangle] pub unsafe extern \"C\" fn swap(values: *mut u{}, count: u32) {{
                for value in std::slice::from_raw_parts_mut(values, count as usize) {{ *value = value.swap_bytes(); }}
            }}",
            Self::BITS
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
        // SAFETY: Likewise, and it stays loaded.
        Self(*unsafe { library.get("swap") }.expect("the function above"))
    }

    /// Swaps `values`.
    #[inline]
    pub fn swap(self, values: &mut [T]) {
        const { assert!(align_of::<T>() == size_of::<T>()) };
        // SAFETY: There are at least that many, and they are aligned as integers are.
        unsafe { self.0(values.as_mut_ptr(), values.len() as u32) }
    }
}
