//! One frame of the editor, from events to pixels. It does not depend on a window.

use std::time::Duration;

use anyhow::Result;
use isoframe::{Colour, IVec2};
use isoframe_host::window::{Event, Key};

use crate::command::Command;
use crate::controls::Controls;
use crate::dialog::Dialog;
use crate::editor::Editor;
use crate::playtest::Playtest;
use crate::project::Project;
use crate::storage::list_orphaned_copies;
use crate::ui::Panels;

const FILE_POLL_INTERVAL: Duration = Duration::from_millis(500);
const PLAYTEST_HINT: &str = "F5 or Esc: back to the editor";

pub struct App<P> {
    pub editor: Editor,
    controls: Controls,
    panels: Panels,
    playtest: Option<P>,
    /// Opens as soon as no other dialog is open.
    startup_dialog: Option<Dialog>,
    last_frame_time: Duration,
    next_poll_time: Duration,
}

impl<P: Playtest> App<P> {
    pub fn new(project: Project) -> Self {
        let orphaned_copies = list_orphaned_copies(&project.settings.recovery_directory);
        Self {
            editor: Editor::new(project),
            controls: Controls::default(),
            panels: Panels::new(),
            playtest: None,
            startup_dialog: (!orphaned_copies.is_empty())
                .then_some(Dialog::OrphanedCopies(orphaned_copies)),
            last_frame_time: Duration::ZERO,
            next_poll_time: Duration::ZERO,
        }
    }

    /// Handles `events`, and draws all of `pixels`. `time` is measured from the start.
    pub fn run_frame(
        &mut self,
        events: &[Event],
        pixels: &mut [u32],
        size: IVec2,
        time: Duration,
    ) -> Result<()> {
        let elapsed = time.saturating_sub(std::mem::replace(&mut self.last_frame_time, time));
        if let Some(playtest) = &mut self.playtest {
            pixels.copy_from_slice(playtest.run_frame(events, size, elapsed, PLAYTEST_HINT)?);
            events.iter().for_each(|&event| self.handle_playtest_event(event));
            return Ok(());
        }
        self.handle_events(events, size, time);
        self.draw_frame(pixels, size, time)?;
        if std::mem::take(&mut self.editor.is_playtest_requested) {
            let result = self.start_playtest();
            self.editor.report_error(result);
        }
        Ok(())
    }

    pub fn format_title(&self) -> String {
        let project = &self.editor.project;
        let unsaved_marker = if project.has_unsaved_changes() { "*" } else { "" };
        let mode = if self.playtest.is_some() { " (walking)" } else { "" };
        format!("{unsaved_marker}{}{mode} - isoframe", project.file_name())
    }

    fn start_playtest(&mut self) -> Result<()> {
        let document = &mut self.editor.project.document;
        document.end_preview()?;
        self.playtest =
            Some(P::start(document.directory.map_path.clone(), document.snapshot_files()?)?);
        Ok(())
    }

    fn handle_playtest_event(&mut self, event: Event) {
        self.panels.track_event(event);
        self.controls.track_event(event);
        if matches!(
            event,
            Event::Close | Event::Key { key: Key::F5 | Key::Escape, down: true, repeat: false }
        ) {
            self.playtest = None;
        }
        if event == Event::Close {
            self.editor.run_command(Command::Quit);
        }
    }

    fn handle_events(&mut self, events: &[Event], size: IVec2, time: Duration) {
        // The previous frame's capture applies, so that a click that closes a menu does not paint.
        let (editor, capture) = (&mut self.editor, self.panels.capture);
        editor.dialog = editor.dialog.take().or_else(|| self.startup_dialog.take());
        self.panels.run_frame(editor, events, size, time);
        editor.tools.reset_stale_references(&editor.project.document);
        for &event in events {
            let result = self.controls.handle_event(editor, event, capture);
            editor.report_error(result);
        }
        if self.controls.is_dragging() {
            self.panels.clear_text_focus();
        }
        if !editor.tools.is_dragging() && !self.panels.is_dragging() && !editor.should_exit {
            self.sync_files(time);
        }
        let result = self.controls.finish_frame(&mut self.editor, self.panels.capture);
        self.editor.report_error(result);
    }

    /// Polls for external changes, and updates the recovery copy.
    fn sync_files(&mut self, time: Duration) {
        let editor = &mut self.editor;
        if time >= self.next_poll_time && editor.dialog.is_none() {
            self.next_poll_time = time + FILE_POLL_INTERVAL;
            match editor.project.poll_external_changes() {
                Ok(true) => editor.set_status("Loaded the changes that another program saved"),
                result => editor.report_error(result),
            }
        }
        let result = editor.project.update_recovery_copy();
        editor.report_error(result);
    }

    fn draw_frame(&mut self, pixels: &mut [u32], size: IVec2, time: Duration) -> Result<()> {
        let Editor { project, viewport, guides, tools, pointer_target, .. } = &mut self.editor;
        let scene = project.document.scene_mut();
        (scene.time, scene.ambient, scene.lights) =
            (time.as_millis() as u64, Colour::WHITE, Vec::new());
        if guides.shows_lighting {
            scene.apply_map_lighting();
        }
        guides.update_overlays(&mut project.document, viewport, tools, pointer_target.as_ref());
        viewport.draw(&project.document, pixels, size.x)?;
        self.panels.draw(pixels);
        Ok(())
    }
}
