//! The palette of tiles and terrains.

use std::collections::{HashMap, HashSet};

use egui::{Color32, ColorImage, Rect, ScrollArea, Sense, TextureHandle, Ui, pos2, vec2};
use image::{RgbaImage, imageops};
use isoframe::{Art, ArtId, Flip, Tileset};

use crate::document::{Document, TerrainChoice, is_prop_tileset};
use crate::editor::Editor;
use crate::tmx::ElementId;
use crate::tools::Tool;

/// In pixels.
const THUMBNAIL_SIDE: u32 = 56;
const BUTTON_SIDE: f32 = THUMBNAIL_SIDE as f32 + 6.0;
const MAX_MAGNIFICATION: u32 = 3;

#[derive(Default)]
pub struct Palette {
    /// The first gid of the tileset that is shown.
    shown_first_gid: u32,
    /// The selected gid of the last frame.
    last_selected_gid: Option<u32>,
    thumbnails: HashMap<ArtId, TextureHandle>,
    /// The document's art version that `thumbnails` were made from.
    art_version: Option<ElementId>,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let document = &editor.project.document;
        if self.art_version.replace(document.art_version()) != self.art_version {
            self.thumbnails.clear();
        }
        if editor.tools.tool == Tool::Terrain {
            ScrollArea::vertical()
                .id_salt("terrains")
                .auto_shrink(false)
                .show(ui, |ui| self.show_terrains(ui, editor));
            return;
        }
        let selected_gid =
            editor.tools.stamp.first_gid().map(|gid| gid ^ Flip::from_bits(gid).bits());
        let has_changed =
            std::mem::replace(&mut self.last_selected_gid, selected_gid) != selected_gid;
        let tileset = self.show_tabs(ui, document, selected_gid.filter(|_| has_changed));
        if let Some(gid) = tileset
            .and_then(|tileset| self.show_tiles(ui, &document.scene().art, tileset, selected_gid))
        {
            editor.tools.select_tile(document, gid);
        }
    }

    /// Shows a tab for each tileset, activates the one with `requested_gid`, and returns the active one.
    fn show_tabs<'a>(
        &mut self,
        ui: &mut Ui,
        document: &'a Document,
        requested_gid: Option<u32>,
    ) -> Option<&'a Tileset> {
        let tilesets: Vec<_> =
            document.tilesets().filter(|tileset| !is_prop_tileset(tileset)).collect();
        let gid = requested_gid.unwrap_or(self.shown_first_gid);
        let Some(&active) =
            tilesets.iter().rfind(|tileset| tileset.first_id <= gid).or(tilesets.first())
        else {
            ui.label("The map has no tiles. Add some with Map > Add tiles.");
            return None;
        };
        self.shown_first_gid = active.first_id;
        ScrollArea::vertical().id_salt("tilesets").max_height(132.0).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for tileset in &tilesets {
                    ui.selectable_value(&mut self.shown_first_gid, tileset.first_id, &tileset.name);
                }
            });
        });
        ui.separator();
        Some(active)
    }

    /// Shows the tiles of `tileset`, and returns the gid that was clicked.
    fn show_tiles(
        &mut self,
        ui: &mut Ui,
        art: &Art,
        tileset: &Tileset,
        selected_gid: Option<u32>,
    ) -> Option<u32> {
        let (tiles, mut clicked_gid) = (list_selectable_tiles(art, tileset), None);
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        let column_count = (((ui.available_width() - 12.0) / BUTTON_SIDE) as usize).max(1);
        let scroll_area =
            ScrollArea::vertical().id_salt(("tiles", tileset.first_id)).auto_shrink(false);
        scroll_area.show_rows(ui, BUTTON_SIDE, tiles.len().div_ceil(column_count), |ui, rows| {
            for row in tiles.chunks(column_count).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for &(tile_id, art_id) in row {
                        let gid = tileset.first_id + tile_id;
                        let response =
                            self.show_tile_button(ui, art, art_id, selected_gid == Some(gid));
                        clicked_gid = clicked_gid.or(response
                            .on_hover_text(tile_id.to_string())
                            .clicked()
                            .then_some(gid));
                    }
                });
            }
        });
        clicked_gid
    }

    fn show_terrains(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let scene = editor.project.document.scene();
        let sets: Vec<_> = scene.tilesets.iter().flat_map(|tileset| &tileset.wang_sets).collect();
        if sets.is_empty() {
            ui.label("No tileset of this map has terrains. Tiled's tileset editor can add them.");
        }
        for (set_index, set) in sets.into_iter().enumerate() {
            ui.strong(&set.name);
            for (name, terrain) in set.terrains.iter().zip(1..=u8::MAX) {
                let choice = TerrainChoice { set_index, terrain };
                let count_matches =
                    |terrains: [u8; 8]| terrains.iter().filter(|&&other| other == terrain).count();
                let sample = set.tiles.iter().rev().max_by_key(|tile| count_matches(tile.terrains));
                ui.horizontal(|ui| {
                    let is_selected = editor.tools.terrain == choice;
                    if sample.is_some_and(|sample| {
                        self.show_tile_button(ui, &scene.art, sample.tile.art, is_selected)
                            .clicked()
                    }) {
                        editor.tools.terrain = choice;
                    }
                    ui.selectable_value(&mut editor.tools.terrain, choice, name);
                });
            }
        }
    }

    fn show_tile_button(
        &mut self,
        ui: &mut Ui,
        art: &Art,
        id: ArtId,
        is_selected: bool,
    ) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(vec2(BUTTON_SIDE, BUTTON_SIDE), Sense::CLICK);
        let background = match is_selected {
            true => ui.visuals().selection.bg_fill,
            false => Color32::from_gray(if response.hovered() { 80 } else { 48 }),
        };
        ui.painter().rect_filled(rect.shrink(1.0), 0.0, background);
        let load_texture = || {
            ui.ctx().load_texture("tile", create_thumbnail(art, id), egui::TextureOptions::NEAREST)
        };
        let thumbnail = self.thumbnails.entry(id).or_insert_with(load_texture);
        let image_rect = Rect::from_min_size(
            (rect.center() - thumbnail.resolution_vec2() / 2.0).round(),
            thumbnail.resolution_vec2(),
        );
        ui.painter().image(
            thumbnail.id(),
            image_rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        response
    }
}

/// The tile ids and art of `tileset`, without the tiles that are only later frames of an animation.
fn list_selectable_tiles(art: &Art, tileset: &Tileset) -> Vec<(u32, ArtId)> {
    let animations = tileset.tiles.values().filter_map(|&id| art.animation(id));
    let later_frames: HashSet<_> = animations
        .flat_map(|animation| animation.frames.iter().skip(1).map(|&(id, _)| id))
        .collect();
    let tiles = tileset.tiles.iter().map(|(&tile_id, &art_id)| (tile_id, art_id));
    tiles.filter(|&(_, id)| !later_frames.contains(&id) || art.animation(id).is_some()).collect()
}

/// The image of `id` without its transparent border, scaled to fit the palette.
fn create_thumbnail(art: &Art, id: ArtId) -> ColorImage {
    let size = art.size(id).unwrap_or_default().as_uvec2();
    let mut image =
        RgbaImage::from_raw(size.x, size.y, art.rgba(id).unwrap_or_default()).unwrap_or_default();
    let visible_pixels = image.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0);
    let Some(bounds) = visible_pixels
        .map(|(x, y, _)| isoframe::Rect::new(x as i32, y as i32, 1, 1))
        .reduce(isoframe::Rect::union)
    else {
        return ColorImage::filled([1, 1], Color32::TRANSPARENT);
    };
    let (corner, size) = (bounds.min.as_uvec2(), bounds.size().as_uvec2());
    // Filtering is correct only for premultiplied colours.
    for pixel in image.pixels_mut() {
        pixel.0 =
            Color32::from_rgba_unmultiplied(pixel[0], pixel[1], pixel[2], pixel[3]).to_array();
    }
    let trimmed = imageops::crop_imm(&image, corner.x, corner.y, size.x, size.y).to_image();
    let (scaled_size, filter) = match size.max_element() {
        side if side > THUMBNAIL_SIDE => {
            ((size * THUMBNAIL_SIDE / side).map(|length| length.max(1)), imageops::Triangle)
        }
        side => (size * (THUMBNAIL_SIDE / side).min(MAX_MAGNIFICATION), imageops::Nearest),
    };
    let scaled = imageops::resize(&trimmed, scaled_size.x, scaled_size.y, filter);
    ColorImage::from_rgba_premultiplied([scaled_size.x as usize, scaled_size.y as usize], &scaled)
}
