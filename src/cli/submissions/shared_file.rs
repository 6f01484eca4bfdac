//! One open file that several threads read, each at a place of its own.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

/// A clone has its own position, so threads wait for each other's reads but not for inflating.
#[derive(Clone)]
pub struct SharedFile {
    file: Arc<Mutex<BufReader<File>>>,
    position: u64,
}

impl SharedFile {
    pub fn new(file: File) -> Self {
        SharedFile { file: Arc::new(Mutex::new(BufReader::new(file))), position: 0 }
    }

    /// Does `act` on the file, starting at this position.
    fn visit<T>(
        &mut self,
        act: impl FnOnce(&mut BufReader<File>) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        // Unlike `seek`, this keeps what is buffered.
        let ahead = self.position.wrapping_sub(file.stream_position()?).cast_signed();
        file.seek_relative(ahead)?;
        act(&mut file)
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.visit(|file| file.read(buffer))?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::Current(0) => self.position,
            _ => self.visit(|file| file.seek(to))?,
        };
        Ok(self.position)
    }
}
