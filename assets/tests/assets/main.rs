//! Tests of the embedded files, and of the maps as the engine reads them.

mod files;
mod maps;
