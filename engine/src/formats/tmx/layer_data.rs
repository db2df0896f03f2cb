//! Encodes the gids of a tile layer as the content of a `<data>` or `<chunk>` element.

use core::fmt::NumBuffer;

use base64::prelude::{BASE64_STANDARD, Engine};
use ruzstd::encoding::CompressionLevel;
use zlib_rs::{DeflateConfig, compress_bound, compress_slice};

use super::{Element, Node};

/// Higher levels take several times as long on a large layer, and save a few per cent.
const DEFLATE_LEVEL: i32 = 3;
/// zlib selects the gzip container by adding 16 to `window_bits`.
const ZLIB_WINDOW_BITS: i32 = 15;
const GZIP_WINDOW_BITS: i32 = ZLIB_WINDOW_BITS + 16;
/// The size of gzip's header and trailer, which `compress_bound` does not include.
const GZIP_OVERHEAD: usize = 18;

/// The `encoding` attribute of a `<data>` element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataEncoding {
    /// One `<tile>` element per cell.
    Xml,
    /// Decimal numbers, one row per line.
    Csv,
    /// Little-endian words, optionally compressed.
    Base64(Option<Compression>),
}

/// The `compression` attribute of a `<data>` element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the name of a format")]
pub enum Compression {
    Zlib,
    Gzip,
    Zstd,
}

impl DataEncoding {
    /// The encoding that `data` declares. `None` if it is unknown.
    pub fn from_element(data: &Element) -> Option<Self> {
        let [encoding, compression] = ["encoding", "compression"]
            .map(|name| data.get_attribute(name).unwrap_or_default().trim().to_ascii_lowercase());
        Some(match (&*encoding, &*compression) {
            ("", _) => Self::Xml,
            ("csv", _) => Self::Csv,
            ("base64", "") => Self::Base64(None),
            ("base64", "zlib") => Self::Base64(Some(Compression::Zlib)),
            ("base64", "gzip") => Self::Base64(Some(Compression::Gzip)),
            ("base64", "zstd") => Self::Base64(Some(Compression::Zstd)),
            _ => return None,
        })
    }

    /// Appends an empty `<data>` element that declares this encoding to `layer`.
    pub fn append_data(self, layer: &mut Element) -> &mut Element {
        let (encoding, compression) = match self {
            Self::Xml => (None, None),
            Self::Csv => (Some("csv"), None),
            Self::Base64(compression) => (Some("base64"), compression.map(Compression::name)),
        };
        let data = layer.append_child("data");
        data.set_optional("encoding", encoding).set_optional("compression", compression)
    }

    /// Replaces the cells of `block`, a `<data>` or `<chunk>`, by `gids` in rows of `width`.
    /// Comments and the line ending of `block` are preserved.
    pub fn write_gids(self, block: &mut Element, gids: &[u32], width: usize) {
        let text = match self {
            Self::Xml => {
                block.remove_children(|child| child.name() == "tile");
                gids.iter().for_each(|&gid| set_tile_gid(block.append_child("tile"), gid));
                return;
            }
            Self::Csv => encode_csv(gids, width, block.line_prefix().trim_end_matches([' ', '\t'])),
            Self::Base64(compression) => {
                let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
                let compressed = compression.map(|compression| compression.compress(&bytes));
                let (mut text, trailing) = get_padding(block);
                BASE64_STANDARD.encode_string(compressed.unwrap_or(bytes), &mut text);
                text + trailing.as_str()
            }
        };
        block.children.retain(|node| !matches!(node, Node::Text(_)));
        block.children.push(Node::Text(text.into()));
    }
}

impl Compression {
    fn name(self) -> &'static str {
        match self {
            Self::Zlib => "zlib",
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
        }
    }

    fn compress(self, bytes: &[u8]) -> Vec<u8> {
        let window_bits = match self {
            Self::Zlib => ZLIB_WINDOW_BITS,
            Self::Gzip => GZIP_WINDOW_BITS,
            Self::Zstd => {
                return ruzstd::encoding::compress_to_vec(bytes, CompressionLevel::Fastest);
            }
        };
        let config = DeflateConfig { window_bits, ..DeflateConfig::new(DEFLATE_LEVEL) };
        let mut buffer = vec![0; compress_bound(bytes.len()) + GZIP_OVERHEAD];
        let length = compress_slice(&mut buffer, bytes, config).0.len();
        buffer.truncate(length);
        buffer
    }
}

/// Sets the `gid` of a `<tile>` element of layer data. An empty cell has no attribute.
pub fn set_tile_gid(tile: &mut Element, gid: u32) {
    if gid == 0 {
        tile.remove_attribute("gid");
    } else {
        tile.set_attribute("gid", gid);
    }
}

fn encode_csv(gids: &[u32], width: usize, line_ending: &str) -> String {
    let (mut text, mut digits) = (String::new(), NumBuffer::new());
    for row in gids.chunks(width.max(1)) {
        text += line_ending;
        row.iter().for_each(|gid| text.extend([gid.format_into(&mut digits), ","]));
    }
    text.pop();
    text + line_ending
}

/// The whitespace before and after the text of `block`, or Tiled's indentation if it has no text.
fn get_padding(block: &Element) -> (String, String) {
    let (text, line_prefix) = (block.text(), block.line_prefix());
    if text.trim_ascii().is_empty() {
        return (format!("{line_prefix} "), line_prefix.into());
    }
    let leading_length = text.len() - text.trim_ascii_start().len();
    (text[..leading_length].into(), text[text.trim_ascii_end().len()..].into())
}
