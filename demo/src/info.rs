//! `isoframe info`: prints a summary of a map, and the files that it reads.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use isoframe::{GridKind, Layer, LayerKind, Properties, Scene, Stagger, Tileset, Value, Warning};
use serde_json::{Value as Json, json};

use crate::open::MapArguments;
use crate::terminal::escape_controls;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    map: MapArguments,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let scene = arguments.map.load_scene()?;
    let files = arguments.map.inputs.list_paths();
    let lines = match arguments.json {
        true => vec![build_json(&scene, &files).to_string()],
        false => format_lines(&scene, &files),
    };
    let mut out = io::stdout().lock();
    let escape = if arguments.json { escape_json_controls } else { escape_controls };
    match lines.iter().try_for_each(|line| writeln!(out, "{}", escape(line))) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// JSON allows the control characters 127 to 159 unescaped, but a terminal may interpret them.
fn escape_json_controls(json: &str) -> String {
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    json.chars().map(escape).collect()
}

fn format_lines(scene: &Scene, files: &[PathBuf]) -> Vec<String> {
    let (map, grid) = (&scene.map, scene.map.grid());
    let (cells, tile, image_size) =
        (map.bounds.size(), grid.tile_size(), scene.pixel_bounds().size());
    let mut lines = vec![
        format!("name      {}", map.name),
        format!("size      {}x{} cells from {}", cells.x, cells.y, map.bounds.min),
        format!("grid      {}, {}x{} pixels", format_grid_kind(grid.kind()), tile.x, tile.y),
        format!("picture   {}x{} pixels", image_size.x, image_size.y),
    ];
    lines.extend(
        map.properties.iter().map(|(k, v)| format!("property  {k} = {}", value_to_json(v))),
    );
    lines.extend(map.layers().iter().map(|layer| {
        let hidden = if layer.visible { "" } else { ", hidden" };
        let (kind, count) = count_content(layer);
        let inferred =
            list_inferred(layer).into_iter().map(|(name, value)| format!("{name}: {value}"));
        let inferred = inferred
            .reduce(|a, b| format!("{a}, {b}"))
            .map(|list| format!("; inferred {list}"))
            .unwrap_or_default();
        format!("layer     {} ({kind}: {count}{hidden}{inferred})", layer.name)
    }));
    let format_tileset =
        |set: &Tileset| format!("tileset   {} (tiles: {})", set.name, set.tiles.len());
    lines.extend(scene.tilesets.iter().map(format_tileset));
    lines.extend(files.iter().map(|path| format!("file      {}", path.display())));
    lines
}

fn build_json(scene: &Scene, files: &[PathBuf]) -> Json {
    let (map, image_size) = (&scene.map, scene.pixel_bounds().size());
    let layer_to_json = |layer: &Layer| {
        let (kind, count) = count_content(layer);
        let mut summary =
            json!({ "name": layer.name, "kind": kind, "count": count, "visible": layer.visible });
        let inferred = list_inferred(layer);
        if !inferred.is_empty() {
            summary["inferred"] = inferred.into_iter().collect();
        }
        summary
    };
    let tileset_to_json = |set: &Tileset| json!({ "name": set.name, "first_id": set.first_id, "tiles": set.tiles.len() });
    let warning_to_json = |warning: &Warning| {
        let Warning { file, line, message, .. } = warning;
        json!({ "file": file.to_string_lossy(), "line": line, "message": message })
    };
    let mut summary = json!({
        "name": map.name,
        "x": map.bounds.min.x,
        "y": map.bounds.min.y,
        "width": map.bounds.size().x,
        "height": map.bounds.size().y,
        "grid": format_grid_kind(map.grid().kind()),
        "tile_width": map.grid().tile_size().x,
        "tile_height": map.grid().tile_size().y,
        "picture_width": image_size.x,
        "picture_height": image_size.y,
        "properties": properties_to_json(&map.properties),
        "layers": map.layers().iter().map(layer_to_json).collect::<Json>(),
        "tilesets": scene.tilesets.iter().map(tileset_to_json).collect::<Json>(),
        "files": files.iter().map(|path| path.to_string_lossy()).collect::<Json>(),
        "warnings": scene.warnings.iter().map(warning_to_json).collect::<Json>(),
    });
    if map.class == "Advance Wars" {
        for name in ["name", "author", "description", "theme", "units", "buildings"] {
            summary[name] = map.properties.get(name).map_or(Json::Null, value_to_json);
        }
    }
    summary
}

fn count_content(layer: &Layer) -> (&'static str, usize) {
    match layer.kind {
        LayerKind::Tiles => ("tiles", layer.tiles().count()),
        LayerKind::Objects | LayerKind::OrderedObjects => ("objects", layer.objects().count()),
        LayerKind::Image => ("image", layer.image.iter().count()),
    }
}

/// The inferred height of a tile layer, and the number of its tiles of each inferred kind.
fn list_inferred(layer: &Layer) -> Vec<(&'static str, Json)> {
    let geometry = layer.inferred_geometry().filter(|_| layer.kind == LayerKind::Tiles);
    let heights =
        geometry.into_iter().flat_map(|g| [("z", json!(g.z)), ("cell_shift", json!(g.cell_shift))]);
    let mut counts = BTreeMap::<_, usize>::new();
    for kind in layer.tiles().filter_map(|(_, tile)| layer.get_inferred_kind(tile)) {
        *counts.entry(kind).or_default() += 1;
    }
    heights.chain(counts.into_iter().map(|(kind, count)| (kind, json!(count)))).collect()
}

fn format_grid_kind(kind: GridKind) -> String {
    let get_stagger_name = |stagger| match stagger {
        Stagger::OddRows => "odd rows",
        Stagger::EvenRows => "even rows",
        Stagger::OddColumns => "odd columns",
        Stagger::EvenColumns => "even columns",
    };
    match kind {
        GridKind::Diamond => "diamond".into(),
        GridKind::Square => "square".into(),
        GridKind::Staggered(stagger) => format!("staggered ({})", get_stagger_name(stagger)),
        GridKind::Hexagonal { stagger, .. } => format!("hexagonal ({})", get_stagger_name(stagger)),
    }
}

fn properties_to_json(properties: &Properties) -> Json {
    properties.iter().map(|(name, member)| (name.as_str(), value_to_json(member))).collect()
}

fn value_to_json(property: &Value) -> Json {
    match property {
        Value::Bool(flag) => json!(flag),
        Value::Int(number) => json!(number),
        Value::Float(number) => json!(number),
        Value::Object(id) => json!(id),
        Value::Colour(c) => json!(format!("#{:02x}{:02x}{:02x}{:02x}", c.a, c.r, c.g, c.b)),
        Value::Class(class) => properties_to_json(class),
        Value::List(items) => items.iter().map(value_to_json).collect(),
        _ => json!(property.as_text()),
    }
}
