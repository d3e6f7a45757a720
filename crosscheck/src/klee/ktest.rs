//! Reads a `.ktest` file: big-endian counts, the program's arguments, and then each symbolic object's name and bytes.

use crate::Draw;

const NEWEST_VERSION: u32 = 3;

/// Gives `None` unless the file is whole and holds only what the runtime draws.
pub fn read_ktest(bytes: &[u8]) -> Option<Vec<Draw>> {
    let mut reader = Reader(bytes.strip_prefix(b"KTEST")?);
    let version = reader.count().filter(|&version| version <= NEWEST_VERSION)?;
    for _ in 0..reader.count()? {
        reader.block()?;
    }
    if version >= 2 {
        // The number and the length of symbolic arguments.
        reader.take(8)?;
    }
    let draws = (0..reader.count()?).map(|_| match (reader.block()?, reader.block()?) {
        (b"bool", [byte]) => Some(Draw::Bool(byte & 1 == 1)),
        (b"int", bytes @ [.., last]) if bytes.len() <= 16 => {
            let mut extended = [if last & 0x80 == 0 { 0 } else { 0xff }; 16];
            extended[..bytes.len()].copy_from_slice(bytes);
            Some(Draw::Int(i128::from_le_bytes(extended)))
        }
        _ => None,
    });
    draws.collect()
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn count(&mut self) -> Option<u32> {
        Some(u32::from_be_bytes(self.take(4)?.try_into().ok()?))
    }

    fn block(&mut self) -> Option<&'a [u8]> {
        let length = self.count()?;
        self.take(length as usize)
    }
}
