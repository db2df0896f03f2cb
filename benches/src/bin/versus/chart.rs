//! A bar chart with a panel for each row. Bars are frames per second, so longer is better.

use crate::row::Row;

const PANEL_WIDTH: usize = 440;
const LINE_HEIGHT: usize = 20;
const LABEL_WIDTH: f64 = 84.0;
const MAX_BAR_LENGTH: f64 = 230.0;
const MARGIN: usize = 16;

pub fn format_svg(rows: &[Row]) -> String {
    let column_count =
        rows.iter().take_while(|row| row.workload_name == rows[0].workload_name).count().max(1);
    let panel_height =
        LINE_HEIGHT * (3 + rows.iter().map(|row| row.peers.len()).max().unwrap_or(0));
    let width = PANEL_WIDTH * column_count + MARGIN;
    let height = panel_height * rows.len().div_ceil(column_count) + 2 * LINE_HEIGHT + MARGIN;
    let panels = rows.iter().enumerate().map(|(index, row)| {
        let x = MARGIN + index % column_count * PANEL_WIDTH;
        let y = 3 * LINE_HEIGHT + index / column_count * panel_height;
        format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", format_panel(row))
    });
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="13" fill="#222">
<rect width="{width}" height="{height}" fill="#fff"/>
<text x="{MARGIN}" y="26" font-size="15">Frames per second (longer is better)</text>
{}</svg>
"##,
        panels.collect::<String>()
    )
}

fn format_panel(row: &Row) -> String {
    let peers = row.peers.iter().map(|peer| (peer.name, peer.time_ms, "#a9b1ba"));
    let entries: Vec<_> =
        [("isoframe", row.engine_ms, "#1f7a4d")].into_iter().chain(peers).collect();
    let min_time = entries.iter().map(|entry| entry.1).fold(f64::INFINITY, f64::min);
    let bars = entries.iter().zip(1..).map(|(&(name, time, colour), line)| {
        let (y, length, rate) = (line * LINE_HEIGHT, MAX_BAR_LENGTH * min_time / time, 1e3 / time);
        let (top, end) = (y - 12, LABEL_WIDTH + length + 6.0);
        format!(
            r#"<text y="{y}">{name}</text>
<rect x="{LABEL_WIDTH}" y="{top}" width="{length:.1}" height="15" fill="{colour}"/>
<text x="{end:.1}" y="{y}">{rate:.0} ({time:.2} ms)</text>
"#
        )
    });
    format!(
        "<text font-weight=\"bold\">{}</text>\n{}",
        row.format_title(),
        bars.collect::<String>()
    )
}
