use std::{
    fs::{self, File, Metadata},
    io::{self, Seek},
    path::{Path, PathBuf},
};

use tempfile::{Builder, TempPath};

/// A file that has no name until it is whole, so that not even a kill leaves part of it behind.
pub struct Staged {
    file: File,
    target: PathBuf,
    /// Of the file that it will replace.
    old: Option<Metadata>,
}

impl Staged {
    pub fn new(path: &Path, old: Option<Metadata>) -> io::Result<Self> {
        // A symbolic link stays, and the file behind it is replaced. The caller's `metadata` has
        // ruled out a cycle.
        let mut target = std::path::absolute(path)?;
        while let Ok(next) = fs::read_link(&target) {
            target = folder(&target).join(next);
        }
        // Asked first, because tempfile's message for a missing folder names a file of its own.
        fs::metadata(folder(&target))?;
        let file = tempfile::tempfile_in(folder(&target))?;
        Ok(Self { file, target, old })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Only a hint: if there is no room, a write will say so.
    pub fn reserve(&self, _len: u64) {
        #[cfg(target_os = "linux")]
        let _ = rustix::fs::fallocate(&self.file, rustix::fs::FallocateFlags::KEEP_SIZE, 0, _len);
    }

    pub fn commit(self) -> io::Result<()> {
        self.succeed_old(&self.file)?;
        let named = self.link().or_else(|_| self.copy())?;
        Ok(named.persist(&self.target)?)
    }

    /// Gives `file` the old file's owner and permissions, and puts it on the disk before the old
    /// content goes.
    fn succeed_old(&self, file: &File) -> io::Result<()> {
        let Some(old) = &self.old else { return Ok(()) };
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and only a member may give it to a group.
            let _ = fchown(file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(file, None, Some(old.gid())));
        }
        file.set_permissions(old.permissions())?;
        file.sync_data()
    }

    #[cfg(target_os = "linux")]
    fn link(&self) -> io::Result<TempPath> {
        use rustix::fs::{AtFlags, CWD, linkat};
        use std::os::fd::AsRawFd;

        let unnamed = format!("/proc/self/fd/{}", self.file.as_raw_fd());
        let link = |name: &Path| Ok(linkat(CWD, &unnamed, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        Ok(self.beside_target(link)?.1)
    }

    #[cfg(not(target_os = "linux"))]
    fn link(&self) -> io::Result<TempPath> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// For systems and file systems that cannot give an open file a name.
    fn copy(&self) -> io::Result<TempPath> {
        let (mut copy, name) = self.beside_target(|name| File::create_new(name))?;
        if let Some(old) = &self.old {
            copy.set_permissions(old.permissions())?;
        }
        self.file().rewind()?;
        io::copy(&mut self.file(), &mut copy)?;
        self.succeed_old(&copy)?;
        Ok(name)
    }

    fn beside_target<T>(
        &self,
        make: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<(T, TempPath)> {
        let made = Builder::new()
            .prefix(".byteflip-")
            .make_in(folder(&self.target), make);
        Ok(made?.into_parts())
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
