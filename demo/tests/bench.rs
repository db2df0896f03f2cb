//! `isoframe bench`, run as a user runs it.

use std::process::{Command, Output};

fn run_bench(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_isoframe")).arg("bench").args(arguments).output().unwrap()
}

#[test]
fn bench_reports_each_workload_with_the_simd_level() {
    let report = String::from_utf8(run_bench(&["--frames", "1", "--threads", "2"]).stdout).unwrap();
    let simd = isoframe::Renderer::new().simd().name();
    assert!(
        report.starts_with(&format!("1920x1080, SIMD level: {simd}, threads: 2\n")),
        "{report}"
    );
    let rows: Vec<Vec<_>> =
        report.lines().skip(2).map(|row| row.split_whitespace().take(2).collect()).collect();
    assert_eq!(rows, [["town", "200"], ["battle", "2000"], ["horde", "20000"]]);
}

#[test]
fn missing_map_error_names_the_path() {
    let output = run_bench(&["nowhere.tmx"]);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("nowhere.tmx"));
}
