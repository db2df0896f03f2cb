//! A streaming PNG encoder with parallel compression.
//!
//! Compressing takes longer than drawing. So blocks of rows are deflated independently, each
//! ending with a sync flush, and concatenated into the PNG's single zlib stream.

use std::io::Write;

use anyhow::{Result, ensure};
use flate2::{Compress, Compression, FlushCompress};
use isoframe::Colour;
use png::chunk::IDAT;
use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};

/// The approximate number of bytes deflated at once.
const BLOCK_BYTES: usize = 1 << 19;
const COMPRESSION_LEVEL: u32 = 3;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5E];
/// An empty final deflate block.
const END_OF_BLOCKS: [u8; 2] = [0x03, 0x00];
/// The filter that subtracts the pixel to the left. On tiled maps it is both the smallest
/// and the fastest, since a tile's bytes then do not depend on what is above it.
const SUB_FILTER: u8 = 1;

pub struct BandWriter<W: Write> {
    png: png::Writer<W>,
    row_bytes: usize,
    checksum: u32,
}

struct DeflatedBlock {
    deflated: Vec<u8>,
    checksum: u32,
    length: u64,
}

impl<W: Write> BandWriter<W> {
    pub fn new(out: W, width: u32, height: u32) -> Result<Self> {
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Rgba);
        let mut png = encoder.write_header()?;
        png.write_chunk(IDAT, &ZLIB_HEADER)?;
        Ok(Self { png, row_bytes: 4 * width as usize, checksum: 1 })
    }

    /// Appends whole rows of premultiplied RGBA, which are overwritten.
    pub fn write_rows(&mut self, band: &mut [u8]) -> Result<()> {
        let row_bytes = self.row_bytes;
        let blocks = band.par_chunks_mut(BLOCK_BYTES.next_multiple_of(row_bytes)).with_max_len(1);
        let blocks = blocks.map(|rows| deflate_block(&filter_rows(rows, row_bytes)));
        for block in blocks.collect::<Result<Vec<_>>>()? {
            self.checksum = adler32_combine(self.checksum, block.checksum, block.length);
            self.png.write_chunk(IDAT, &block.deflated)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.png.write_chunk(IDAT, &[&END_OF_BLOCKS[..], &self.checksum.to_be_bytes()].concat())?;
        Ok(self.png.finish()?)
    }
}

fn filter_rows(rows: &mut [u8], row_bytes: usize) -> Vec<u8> {
    let mut filtered = Vec::with_capacity(rows.len() + rows.len() / row_bytes);
    for row in rows.chunks_exact_mut(row_bytes) {
        row.as_chunks_mut().0.chunks_mut(32).for_each(unpremultiply);
        filtered.push(SUB_FILTER);
        filtered.extend_from_slice(&row[..4]);
        filtered.extend(row[4..].iter().zip(&*row).map(|(byte, left)| byte.wrapping_sub(*left)));
    }
    filtered
}

/// Converts to straight alpha. Most runs are opaque or transparent, and are skipped.
fn unpremultiply(run: &mut [[u8; 4]]) {
    let is_translucent = |pixel: &[u8; 4]| (u32::from_le_bytes(*pixel) >> 24).wrapping_sub(1) < 254;
    if run.iter().fold(false, |any, pixel| any | is_translucent(pixel)) {
        for pixel in run {
            let Colour { r, g, b, a } = Colour::from_premultiplied(*pixel);
            *pixel = [r, g, b, a];
        }
    }
}

fn deflate_block(bytes: &[u8]) -> Result<DeflatedBlock> {
    let mut deflated = Vec::with_capacity(bytes.len() + bytes.len() / 8 + 1024);
    let mut deflater = Compress::new(Compression::new(COMPRESSION_LEVEL), false);
    deflater.compress_vec(bytes, &mut deflated, FlushCompress::Sync)?;
    ensure!(deflated.len() < deflated.capacity(), "compression overran its buffer");
    Ok(DeflatedBlock { deflated, checksum: adler32(1, bytes), length: bytes.len() as u64 })
}
