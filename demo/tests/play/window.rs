//! The game in a real window, on a display of its own.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use super::*;

const PATIENCE: Duration = Duration::from_secs(30);

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Desk {
    game: Running,
    _server: Running,
    display: String,
    lines: Receiver<String>,
}

impl Desk {
    pub fn new(mut play: Command) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-screen", "0", "800x600x24"]);
        let mut server = Running(server.stdout(Stdio::piped()).spawn().unwrap());
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap();
        let display = format!(":{}", number.unwrap());
        play.env("DISPLAY", &display).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut game, (sender, lines)) = (Running(play.spawn().unwrap()), channel());
        forward(game.0.stdout.take().unwrap(), sender.clone());
        forward(game.0.stderr.take().unwrap(), sender);
        Self { game, _server: server, display, lines }
    }

    /// Runs a chain of xdotool's commands.
    pub fn act(&self, commands: &str) {
        let mut xdotool = Command::new("xdotool");
        xdotool.env("DISPLAY", &self.display).args(commands.split(' '));
        assert!(xdotool.output().unwrap().status.success(), "{commands}");
    }

    pub fn expect(&self, wanted: &str) {
        let line = self.lines.recv_timeout(PATIENCE).expect(wanted);
        assert!(line.contains(wanted), "{line} in place of {wanted}");
    }
}

fn forward(stream: impl Read + Send + 'static, sender: Sender<String>) {
    thread::spawn(move || {
        BufReader::new(stream).lines().try_for_each(|l| sender.send(l.ok()?).ok())
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_clicks_and_changed_files_reach_the_game() {
    let script = r#"fn arrive() { print("arrived"); } fn east() { print("east"); }"#;
    let adventure = Adventure::new(script);
    let mut desk = Desk::new(adventure.play());
    desk.expect("arrived");
    desk.act("search --sync --name isoframe windowmove %1 0 0 windowfocus --sync %1");

    // Each tap is shorter than a frame.
    desk.act("key --repeat 8 --repeat-delay 150 --delay 0 d");
    desk.expect("east");
    desk.act("keydown Right sleep 1.5 keyup Right keydown Left");
    desk.expect("east");
    desk.act("sleep 1 keyup Left");

    desk.act("search --name isoframe windowsize --sync %1 640 480 sleep 0.5");
    desk.act("mousemove 450 290 sleep 0.2 mousedown 1 sleep 0.2 mouseup 1");
    desk.expect("east");

    adventure.write("map.rhai", "fn arrive() {\n  let = ;\n}");
    desk.expect("map.rhai:2");
    adventure.write("map.rhai", &format!(r#"{script} fn again() {{ print("new map"); }}"#));
    desk.expect("arrived");
    adventure.write_map("map.tmx", "again");
    desk.expect("new map");

    desk.act("key m sleep 0.2 key Escape sleep 0.2");
    adventure.write_map("map.tmx", "arrive");
    desk.expect("arrived");
    desk.act("key Escape");
    assert!(desk.game.0.wait().unwrap().success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_held_key_takes_the_hero_through_only_one_door() {
    let script = r#"fn arrive() { print("arrived"); } fn east() { travel("map.tmx", "start"); }"#;
    let adventure = Adventure::new(script);
    let desk = Desk::new(adventure.play());
    desk.expect("arrived");
    desk.act("search --sync --name isoframe windowfocus --sync %1 keydown d");
    desk.expect("arrived");
    assert!(desk.lines.recv_timeout(Duration::from_secs(2)).is_err());
    desk.act("keyup d sleep 0.2 keydown d");
    desk.expect("arrived");
}
