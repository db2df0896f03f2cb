//! The result of one workload at one thread count.

use isoframe::IVec2;
use serde_json::{Map, json};

pub struct Row {
    pub workload_name: &'static str,
    pub size: IVec2,
    pub thread_count: usize,
    pub engine_ms: f64,
    /// The time to copy one frame on one thread, which shows how busy the machine is.
    pub copy_ms: f64,
    /// The fastest configuration of each peer, fastest peer first.
    pub peers: Vec<PeerTime>,
}

pub struct PeerTime {
    pub name: &'static str,
    pub config_name: &'static str,
    pub time_ms: f64,
}

impl Row {
    pub fn format_title(&self) -> String {
        let Self { workload_name, size, thread_count, .. } = self;
        let plural = if *thread_count == 1 { "" } else { "s" };
        format!("{workload_name}, {}x{}, {thread_count} thread{plural}", size.x, size.y)
    }

    pub fn to_text(&self) -> String {
        let Self { engine_ms, copy_ms, .. } = self;
        let copy = format!("frame copy {copy_ms:.3} ms");
        let mut lines = vec![
            self.format_title(),
            format!("  {:<11}{engine_ms:>8.3} ms{:11}{copy}", "isoframe", ""),
        ];
        lines.extend(self.peers.iter().map(|PeerTime { name, config_name, time_ms }| {
            let ratio = time_ms / engine_ms;
            format!("  {name:<11}{time_ms:>8.3} ms  {ratio:>6.2}x  {copy}  ({config_name})")
        }));
        lines.join("\n")
    }

    /// Formats the fields one by one, since `json!` would sort the keys.
    pub fn to_json(&self) -> String {
        let round_time = |time_ms: f64| json!((time_ms * 1e3).round() / 1e3);
        let peers = self.peers.iter().map(|peer| (peer.name.into(), round_time(peer.time_ms)));
        format!(
            r#"{{"scene":{},"threads":{},"ours_ms":{},"peers_ms":{},"copy_ms":{}}}"#,
            json!(self.workload_name),
            self.thread_count,
            round_time(self.engine_ms),
            json!(peers.collect::<Map<_, _>>()),
            round_time(self.copy_ms),
        )
    }
}
