//! Plays the village natively, for the browser's test to compare with.
//!
//! Each argument is a step: `advance,MS,X,Y`, `click,X,Y` or `draw,WIDTH,HEIGHT`. The frames go to
//! standard output as RGBA bytes.

use std::error::Error;
use std::io::{Write, stdout};

use isoframe::dvec2;
use isoframe_web::Village;

fn main() -> Result<(), Box<dyn Error>> {
    let mut village = Village::new()?;
    for step in std::env::args().skip(1) {
        let (action, numbers) = step.split_once(',').unwrap_or_default();
        let numbers = numbers.split(',').map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        match (action, numbers.as_slice()) {
            ("advance", &[time, x, y]) => village.advance_time(time as u32, dvec2(x, y)),
            ("click", &[x, y]) => drop(village.handle_click(dvec2(x, y).as_ivec2())),
            ("draw", &[width, height]) => {
                stdout().write_all(
                    village
                        .draw_frame(width as u32, height as u32)
                        .ok_or("the frame is too large")?,
                )?;
            }
            _ => return Err(format!("invalid step {step:?}").into()),
        }
    }
    Ok(())
}
