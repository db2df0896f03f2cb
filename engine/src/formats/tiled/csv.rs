//! A parser for comma-separated unsigned integers, with any whitespace around them.
//!
//! The fast path uses SWAR (SIMD within a register): it finds the delimiters of 64 bytes at once,
//! and converts up to eight digits with three multiplications.

pub struct CsvReader<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> CsvReader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// Fills `block`, and returns the count of numbers read, which is lower only at the end of the
    /// text. On error, returns the text from the first field that is not a number.
    pub fn read_numbers(&mut self, block: &mut [u32]) -> Result<usize, &'a str> {
        let mut count = 0;
        while count < block.len() {
            let short_count = self.read_short_fields(&mut block[count..]);
            count += short_count;
            if short_count == 0 {
                let Some(number) = self.read_field()? else { break };
                block[count] = number;
                count += 1;
            }
        }
        Ok(count)
    }

    /// Reads the fields within the next 64 bytes that are up to eight digits and a comma, which is
    /// nearly all. Finding their ends together avoids a mispredicted branch per field.
    fn read_short_fields(&mut self, block: &mut [u32]) -> usize {
        let Some(window) = self.text.as_bytes()[self.offset..].first_chunk::<72>() else {
            return 0;
        };
        let words = window.as_chunks().0[..8].iter().map(|&word| u64::from_le_bytes(word));
        let mut ends = words.rev().fold(0, |ends, word| ends << 8 | find_non_digits(word));
        let (mut start, mut count) = (0, 0);
        while ends != 0 && count < block.len() {
            let end = ends.trailing_zeros() as usize;
            if window[end] != b',' || !(1..=8).contains(&(end - start)) {
                break;
            }
            let word = u64::from_le_bytes(std::array::from_fn(|byte| window[start % 64 + byte]));
            block[count] = parse_eight_digits(word << (8 * (8 - (end - start))));
            (start, count, ends) = (end + 1, count + 1, ends & (ends - 1));
        }
        self.offset += start;
        count
    }

    fn read_field(&mut self) -> Result<Option<u32>, &'a str> {
        let rest = self.text[self.offset..].trim_ascii_start();
        if rest.is_empty() {
            return Ok(None);
        }
        // Generated JSON may have `"1"` or `1.0`, which Tiled accepts.
        let field = rest.trim_prefix('"');
        let (digits, after) = field.split_at(field.bytes().take_while(u8::is_ascii_digit).count());
        let after = after.trim_prefix(".0").trim_prefix('"');
        let next = after.trim_ascii_start();
        let ends_line = next.is_empty() || after[..after.len() - next.len()].contains('\n');
        let next = next.strip_prefix(',').or(ends_line.then_some(next)).ok_or(rest)?;
        self.offset = self.text.len() - next.len();
        digits.parse().map(Some).map_err(|_| rest)
    }
}

const EACH_BYTE: u64 = u64::MAX / 255;

/// Returns a mask with a bit for each byte of `word` that is not a digit.
fn find_non_digits(word: u64) -> u64 {
    let values = word ^ (EACH_BYTE * 0x30);
    let above_nine = ((values & (EACH_BYTE * 0x7F)) + EACH_BYTE * 0x76) | values;
    (above_nine & (EACH_BYTE * 0x80)).wrapping_mul(0x0002_0408_1020_4081) >> 56
}

/// Converts eight ASCII digits, the first in the lowest byte. A byte of 0 counts as "0".
fn parse_eight_digits(digits: u64) -> u32 {
    let twos = (digits & (EACH_BYTE * 0x0F)).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (twos & 0x00FF_00FF_00FF_00FF).wrapping_mul(100 << 16 | 1) >> 16;
    ((fours & 0x0000_FFFF_0000_FFFF).wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}
