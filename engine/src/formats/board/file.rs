//! The parser for the four binary formats.

use glam::{IVec2, ivec2};

use super::codes::{self, Feature, Ground};
use super::theme::{THEMES, Theme};
use crate::formats::error::Cause;

/// The byte offset of an error, and its cause.
type ParseError = (usize, Cause);

const SIGNATURES: [&[u8]; 4] = [b"AWSMap", b"AWDMap", b"AW2Map", b"AWMap "];
const FIXED_SIZE: [u8; 2] = [30, 20];

/// Whether `bytes` start with the signature of any version.
pub(in crate::formats) fn is_board(bytes: &[u8]) -> bool {
    SIGNATURES.iter().any(|magic| bytes.starts_with(magic))
}

pub(super) struct Board {
    pub size: IVec2,
    pub theme: &'static Theme,
    pub ground: Vec<(IVec2, Ground)>,
    pub units: Vec<(IVec2, Feature)>,
    /// The name, the author and the description.
    pub texts: [String; 3],
}

impl Board {
    pub fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        let mut reader = ByteReader { bytes, offset: 0 };
        let magic = reader.read_bytes(10, "the header")?;
        let ([width, height], theme) = match magic {
            b"AWSMap001\0" => (reader.read_array("the size")?, reader.read_byte("the theme")?),
            b"AWDMap001\0" => (FIXED_SIZE, reader.read_byte("the theme")?.wrapping_sub(1)),
            b"AW2Map001\0" => (FIXED_SIZE, 5),
            b"AWMap 001\0" => (FIXED_SIZE, 4),
            _ => {
                let message = format!(
                    "the header is \"{}\", but only version 001 is read",
                    magic.escape_ascii()
                );
                return Err((0, Cause::Unsupported(message)));
            }
        };
        if width == 0 || height == 0 {
            return Err((10, Cause::Invalid(format!("a size of {width}x{height} has no cells"))));
        }
        let unknown =
            || (reader.offset - 1, Cause::Invalid("the theme is not one of the six".into()));
        let theme = THEMES.get(usize::from(theme)).ok_or_else(unknown)?;
        let (size, is_first_game) =
            (ivec2(width.into(), height.into()), magic.starts_with(b"AWMap"));
        let ground =
            reader.read_grid(size, "ground", |code| Ground::decode(code, is_first_game))?;
        let units = reader.read_grid(size, "unit", codes::decode_unit)?;
        Ok(Self { size, theme, ground, units, texts: reader.read_texts()? })
    }
}

struct ByteReader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> ByteReader<'a> {
    fn read_bytes(&mut self, count: usize, field: &str) -> Result<&'a [u8], ParseError> {
        let (offset, rest) = (self.offset, &self.bytes[self.offset..]);
        let make_message =
            || format!("{field} needs {count} bytes, but the file ends after {}", rest.len());
        let bytes = rest.get(..count).ok_or_else(|| (offset, Cause::Malformed(make_message())))?;
        self.offset += count;
        Ok(bytes)
    }

    fn read_array<const N: usize>(&mut self, field: &str) -> Result<[u8; N], ParseError> {
        Ok(self.read_bytes(N, field)?.as_chunks().0[0])
    }

    fn read_byte(&mut self, field: &str) -> Result<u8, ParseError> {
        self.read_array(field).map(u8::from_le_bytes)
    }

    /// Reads the non-empty cells, which are stored column by column.
    fn read_grid<T>(
        &mut self,
        size: IVec2,
        field: &str,
        decode: impl Fn(u16) -> Option<T>,
    ) -> Result<Vec<(IVec2, T)>, ParseError> {
        let start = self.offset;
        let words =
            self.read_bytes(2 * size.element_product() as usize, &format!("the {field} grid"))?;
        let codes = words.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word));
        // The last three codes are the editor's markers for an empty cell.
        let filled = (0..).zip(codes).filter(|&(_, code)| code < 0xFFFD);
        let cells = filled.map(|(index, code)| {
            let (x, y) = (index / size.y, index % size.y);
            let message =
                || Cause::Invalid(format!("cell ({x}, {y}) has the unknown {field} code {code}"));
            Ok((ivec2(x, y), decode(code).ok_or_else(|| (start + 2 * index as usize, message()))?))
        });
        cells.collect()
    }

    fn read_texts(&mut self) -> Result<[String; 3], ParseError> {
        if self.offset == self.bytes.len() {
            return Ok(Default::default());
        }
        Ok([
            self.read_text("the name")?,
            self.read_text("the author")?,
            self.read_text("the description")?,
        ])
    }

    fn read_text(&mut self, field: &str) -> Result<String, ParseError> {
        let length = u32::from_le_bytes(self.read_array(&format!("the length of {field}"))?);
        Ok(String::from_utf8_lossy(self.read_bytes(length as usize, field)?).into_owned())
    }
}
