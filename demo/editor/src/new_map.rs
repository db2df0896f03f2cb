//! The options for a new map, from the command line or from the dialog.

use anyhow::{Context, Result};
use clap::ValueEnum;
use isoframe::{Grid, GridKind, IVec2, Stagger, ivec2};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "For a new map")]
pub struct NewMapOptions {
    /// The grid
    #[arg(long, value_enum, default_value = "diamond")]
    pub grid: GridPreset,
    /// The size in cells
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "24x24")]
    pub size: IVec2,
    /// The size of a cell in pixels
    #[arg(long = "cell", value_name = "WxH", value_parser = parse_size, default_value = "64x32")]
    pub cell_size: IVec2,
}

/// A kind of grid. Staggered and hexagonal grids shift their odd rows, unless the name says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum GridPreset {
    Diamond,
    Square,
    Staggered,
    StaggeredEven,
    StaggeredColumns,
    StaggeredEvenColumns,
    Hexagonal,
    HexagonalEven,
    HexagonalColumns,
    HexagonalEvenColumns,
}

impl Default for NewMapOptions {
    fn default() -> Self {
        Self { grid: GridPreset::Diamond, size: ivec2(24, 24), cell_size: ivec2(64, 32) }
    }
}

impl NewMapOptions {
    pub fn to_grid(&self) -> Result<Grid> {
        use GridPreset::*;
        let cell_size = self.cell_size.as_uvec2();
        let (stagger, stagger_axis_length) = match self.grid {
            StaggeredEven | HexagonalEven => (Stagger::EvenRows, cell_size.y),
            StaggeredColumns | HexagonalColumns => (Stagger::OddColumns, cell_size.x),
            StaggeredEvenColumns | HexagonalEvenColumns => (Stagger::EvenColumns, cell_size.x),
            _ => (Stagger::OddRows, cell_size.y),
        };
        let kind = match self.grid {
            Diamond => GridKind::Diamond,
            Square => GridKind::Square,
            Staggered | StaggeredEven | StaggeredColumns | StaggeredEvenColumns => {
                GridKind::Staggered(stagger)
            }
            _ => GridKind::Hexagonal { stagger, side: stagger_axis_length / 2 },
        };
        Ok(Grid::new(kind, cell_size.x, cell_size.y)?)
    }
}

impl GridPreset {
    /// Its value for `--grid`.
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }
}

pub fn parse_size(text: &str) -> Result<IVec2> {
    let (width, height) = text.split_once(['x', 'X']).context("expected a size such as 64x32")?;
    Ok(ivec2(width.trim().parse::<u16>()?.into(), height.trim().parse::<u16>()?.into()))
}
