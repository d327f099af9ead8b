//! A file that its owner alone may read, and that several clients may change at once.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::contents::{Contents, Edit};

/// None if the file is there with nothing in it, or only zeros, as a crash can leave it.
pub fn read(path: &Path) -> io::Result<Option<Contents>> {
    match crate::text::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Some(Contents::default())),
        Ok(text) if text.chars().all(|it| it == '\0' || it.is_whitespace()) => Ok(None),
        text => Ok(Some(Contents::parse(&text?)?)),
    }
}

/// Waits for other clients and for the disk. Returns where an empty file was moved to.
///
/// Any other file that cannot be read is left as it is, since it may hold tokens.
pub fn write(path: &Path, edits: Vec<Edit>) -> io::Result<Option<PathBuf>> {
    let mut private = OpenOptions::new();
    private.write(true).create(true).truncate(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut private, 0o600);
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let lock = private.open(path.with_extension("lock"))?;
    lock.lock()?;

    let contents = read(path)?;
    let aside = contents.is_none().then(|| path.with_extension("empty"));
    aside.iter().try_for_each(|aside| fs::rename(path, aside))?;
    let mut contents = contents.unwrap_or_default();
    edits.into_iter().for_each(|edit| contents.apply(edit));

    let partial = path.with_extension("partial");
    let mut file = private.open(&partial)?;
    file.write_all(&serde_json::to_vec_pretty(&contents)?)?;
    file.sync_all()?;
    fs::rename(partial, path).map(|()| aside)
}
