//! Writes below one folder, never through a symbolic link and never over a file.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

/// Makes the folders above a new file, and gives its place. `AlreadyExists` if that is taken.
pub fn make_room(root: &Path, path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let (mut place, path) = (root.to_owned(), path.as_ref());
    for name in path.parent().into_iter().flatten() {
        place.push(name);
        if !place.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            fs::create_dir(&place)?;
        }
    }
    let place = root.join(path);
    match place.symlink_metadata() {
        Ok(_) => Err(ErrorKind::AlreadyExists.into()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(place),
        Err(error) => Err(error),
    }
}

/// Gives the file's [`digest`].
pub fn write(place: &Path, is_executable: bool, content: &mut dyn Read) -> io::Result<String> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if is_executable { 0o777 } else { 0o666 },
    );
    #[cfg(not(unix))]
    let _ = is_executable;
    copy_with_digest(content, &mut options.write(true).create_new(true).open(place)?)
}

/// Where there are no symbolic links, git writes the target into a file, and so does this.
pub fn link(place: &Path, target: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, place);
    #[cfg(not(unix))]
    fs::write(place, target.as_os_str().as_encoded_bytes())
}

pub fn copy(from: &Path, place: &Path) -> io::Result<()> {
    match fs::read_link(from) {
        Ok(target) => link(place, &target),
        Err(_) => fs::copy(from, place).map(drop),
    }
}

/// Like [`copy`], at no cost, for when only one of the two files is going to stay.
pub fn share(from: &Path, place: &Path) -> io::Result<()> {
    if from.is_symlink() || fs::hard_link(from, place).is_err() {
        return copy(from, place);
    }
    Ok(())
}

/// The length and the checksum of a file, or of a symbolic link's target.
pub fn digest(path: &Path) -> io::Result<String> {
    match fs::read_link(path) {
        Ok(target) => copy_with_digest(&mut target.as_os_str().as_encoded_bytes(), &mut io::sink()),
        Err(_) => copy_with_digest(&mut File::open(path)?, &mut io::sink()),
    }
}

fn copy_with_digest(from: &mut dyn Read, to: &mut dyn io::Write) -> io::Result<String> {
    let (mut checksum, mut length, mut buffer) = (crc32fast::Hasher::new(), 0, [0; 1 << 16]);
    loop {
        let read = from.read(&mut buffer)?;
        if read == 0 {
            return Ok(format!("{length} {:08x}", checksum.finalize()));
        }
        checksum.update(&buffer[..read]);
        to.write_all(&buffer[..read])?;
        length += read as u64;
    }
}
