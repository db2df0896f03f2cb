//! Streaming decoders for the gids of a layer, in every encoding. Reading a block at a time keeps
//! memory proportional to the content, not to the size that the file declares.

use std::io::{self, Cursor, Read};

use base64::Engine;
use base64::engine::general_purpose::PAD_INDIFFERENT;
use ruzstd::decoding::StreamingDecoder;
use zlib_rs::{Inflate, InflateFlush, Status};

use super::csv::CsvReader;
use super::element::Element;
use crate::formats::error::{Cause, LoadError, LoadResult, quote_text};

#[derive(Clone, Copy)]
pub enum DataEncoding {
    Csv,
    Base64,
    /// zlib or gzip, detected from the header.
    Deflate,
    Zstd,
}

impl DataEncoding {
    pub fn from_element(data: &Element) -> LoadResult<Self> {
        let compressions = [("zlib", Self::Deflate), ("gzip", Self::Deflate), ("zstd", Self::Zstd)];
        match data.get_enum("encoding", &[("csv", Self::Csv), ("base64", Self::Base64)])? {
            Some(Self::Base64) => {
                Ok(data.get_enum("compression", &compressions)?.unwrap_or(Self::Base64))
            }
            _ => Ok(Self::Csv),
        }
    }
}

/// Reads the gids in the text of one element.
pub struct GidReader<'a> {
    element: &'a Element<'a>,
    stream: Stream<'a>,
}

enum Stream<'a> {
    Text(CsvReader<'a>),
    Bytes(Box<dyn Read>),
}

impl<'a> GidReader<'a> {
    pub fn new(element: &'a Element<'a>, encoding: DataEncoding) -> LoadResult<Self> {
        let bytes = || decode_base64(element).map(Cursor::new);
        let stream = match encoding {
            DataEncoding::Csv => Stream::Text(CsvReader::new(&element.text)),
            DataEncoding::Base64 => Stream::Bytes(Box::new(bytes()?)),
            DataEncoding::Deflate => {
                Stream::Bytes(Box::new(Inflater::new(decode_base64(element)?)))
            }
            DataEncoding::Zstd => Stream::Bytes(Box::new(
                StreamingDecoder::new(bytes()?).map_err(|error| make_data_error(element, error))?,
            )),
        };
        Ok(Self { element, stream })
    }

    /// Fills `block`, and returns the count of gids read, which is lower only at the end of the data.
    pub fn read_gids(&mut self, block: &mut [u32]) -> LoadResult<usize> {
        let element = self.element;
        match &mut self.stream {
            Stream::Text(csv) => {
                csv.read_numbers(block).map_err(|rest| make_field_error(element, rest))
            }
            Stream::Bytes(reader) => {
                read_words(reader, block).map_err(|e| make_data_error(element, e))
            }
        }
    }
}

struct Inflater {
    state: Inflate,
    input: Vec<u8>,
    is_finished: bool,
}

impl Inflater {
    fn new(input: Vec<u8>) -> Self {
        const AUTO_DETECT_WINDOW_BITS: u8 = 32 + 15;
        Self { state: Inflate::new(true, AUTO_DETECT_WINDOW_BITS), input, is_finished: false }
    }
}

impl Read for Inflater {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        if self.is_finished {
            return Ok(0);
        }
        let (input, previous_total) =
            (&self.input[self.state.total_in() as usize..], self.state.total_out());
        let status = self.state.decompress(input, output, InflateFlush::NoFlush);
        let status = status
            .map_err(|e| io::Error::other(self.state.error_message().unwrap_or(e.as_str())))?;
        self.is_finished = status == Status::StreamEnd;
        match self.state.total_out() - previous_total {
            0 if !self.is_finished => Err(io::Error::other("the stream is truncated")),
            count => Ok(count as usize),
        }
    }
}

fn read_words(reader: &mut dyn Read, words: &mut [u32]) -> io::Result<usize> {
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(words);
    let mut filled = 0;
    while filled < bytes.len() {
        match reader.read(&mut bytes[filled..])? {
            0 => break,
            count => filled += count,
        }
    }
    if filled % 4 != 0 {
        return Err(io::Error::other("it ends in the middle of a cell"));
    }
    words.iter_mut().for_each(|word| *word = u32::from_le(*word));
    Ok(filled / 4)
}

/// Decodes the text of `element`, which may be wrapped over several lines.
pub fn decode_base64(element: &Element) -> LoadResult<Vec<u8>> {
    #[cfg(target_arch = "x86_64")]
    let engine = base64::engine::Simd::standard(PAD_INDIFFERENT);
    #[cfg(not(target_arch = "x86_64"))]
    let engine = base64::engine::GeneralPurpose::new(&base64::alphabet::STANDARD, PAD_INDIFFERENT);
    let unwrapped = || element.text.split_ascii_whitespace().collect::<String>();
    let bytes = engine.decode(element.text.trim_ascii());
    let bytes = bytes.or_else(|_| engine.decode(unwrapped()));
    bytes.map_err(|error| make_data_error(element, format!("it is not base64: {error}")))
}

fn make_data_error(element: &Element, error: impl std::fmt::Display) -> LoadError {
    element.make_error(Cause::Malformed(format!("invalid data: {error}")))
}

fn make_field_error(element: &Element, rest: &str) -> LoadError {
    let field = quote_text(rest.split([',', '\r', '\n']).next().unwrap_or_default());
    let offset = element.document.find_offset(rest).unwrap_or(element.offset);
    let cause = Cause::Invalid(format!("a cell holds {field}, which is not a tile id"));
    element.document.make_error(offset, cause)
}
