//! Input fields for values that the document owns. Each `edit_` function returns the new value if
//! the user changed it.

use std::ops::RangeInclusive;

use egui::{AsIdSalt, ComboBox, DragValue, TextEdit, Ui};
use isoframe::IVec2;

/// While the field has the focus it shows the typed text, even if the document has rejected that.
pub fn edit_text(ui: &mut Ui, id_salt: impl AsIdSalt, value: &str, width: f32) -> Option<String> {
    let id = ui.scope_id().with(id_salt);
    let typed_text = ui.memory(|memory| memory.data.get_temp(id).filter(|_| memory.has_focus(id)));
    let mut text: String = typed_text.unwrap_or_else(|| value.into());
    let field = match value.contains('\n') {
        true => TextEdit::multiline(&mut text).desired_rows(2),
        false => TextEdit::singleline(&mut text),
    };
    let is_changed = ui.add(field.id(id).desired_width(width)).changed();
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    is_changed.then_some(text)
}

pub fn edit_number(
    ui: &mut Ui,
    mut value: f64,
    range: RangeInclusive<f64>,
    speed: f64,
) -> Option<f64> {
    let field = DragValue::new(&mut value).range(range).clamp_existing_to_range(false).speed(speed);
    ui.add(field.min_decimals(0).max_decimals(2)).changed().then_some(value)
}

pub fn edit_choice<'a>(
    ui: &mut Ui,
    id_salt: impl AsIdSalt,
    value: &str,
    options: &[&'a str],
) -> Option<&'a str> {
    let show_options = |ui: &mut Ui| {
        let clicked_options = options
            .iter()
            .filter(|&&option| ui.selectable_label(option == value, option).clicked());
        // Every option must be drawn, so the iterator is consumed from the front.
        clicked_options.fold(None, |_, &option| Some(option))
    };
    ComboBox::from_id_salt(id_salt)
        .selected_text(value)
        .height(400.0)
        .show_ui(ui, show_options)
        .inner?
}

/// A grid row with two integers.
pub fn show_pair_row(ui: &mut Ui, label: &str, value: &mut IVec2, range: RangeInclusive<i32>) {
    ui.label(label);
    ui.horizontal(|ui| {
        ui.add(DragValue::new(&mut value.x).range(range.clone()));
        ui.add(DragValue::new(&mut value.y).range(range));
    });
    ui.end_row();
}
