use super::*;

fn list_printed_lines(output: &Output) -> Vec<String> {
    let stdout = text(&output.stdout);
    stdout.lines().take_while(|line| !line.starts_with("Played")).map(String::from).collect()
}

#[test]
fn a_script_beside_a_map_gets_its_triggers_timers_and_counters() {
    let script = "\u{feff}// Comment\rfn arrive() { print(first(\"x\")); after(50, \"soon\"); }\r
        fn soon() { spawn_at(\"ogre\", \"east\", #{ count: 2, y: -3 }); print(first(\"x\")); }\r
        fn east() { add(\"n\", 2); print(`${count(\"n\")} ${alive(\"ogre\")}\\x1b`); }";
    let output = Adventure::new(&script.replace("\\x1b", "\x1b")).tour();
    assert_eq!(list_printed_lines(&output), ["true", "false", "2 2\\u{1b}", "4 2\\u{1b}"]);
    assert!(output.status.success());
}

#[test]
fn travel_changes_the_map_and_keeps_the_counters() {
    let adventure =
        Adventure::new(r#"fn arrive() {} fn east() { add("key", 1); travel("cave.tmx"); }"#);
    adventure.write_map("cave.tmx", "shiver");
    adventure.write("cave.rhai", r#"fn shiver() { print(has("key")); } fn east() {}"#);
    assert_eq!(list_printed_lines(&adventure.tour()), ["true"]);
}

/// Puts `statement` on line 3, in a function that starts on line 2.
fn assert_reported(statement: &str, line: u32, cause: &str) {
    let script = format!("fn east() {{ print(\"on\"); }}\nfn arrive() {{\n{statement}\n}}");
    let output = Adventure::new(&script).tour();
    let stderr = text(&output.stderr);
    assert!(
        stderr.contains(&format!("map.rhai:{line}: ")) && stderr.contains(cause),
        "{statement} {stderr}"
    );
    assert_eq!(
        (list_printed_lines(&output), output.status.code()),
        (vec!["on".into(); 2], Some(1))
    );
}

#[test]
fn an_error_gives_its_file_and_line_and_the_game_continues() {
    for (statement, cause) in [
        ("nothing();", "Function not found"),
        ("throw \"oops\";", "oops"),
        ("sleep(1000);", "cannot sleep"),
        ("loop { say(\"x\"); }", "at most 1000 commands"),
        ("for n in 0..5000 { add(`${n}`, 1); }", "1000 counters"),
        ("travel(\"../map.tmx\");", "outside the adventure's directory"),
        ("travel(\"lost.tmx\");", "lost.tmx"),
        ("spawn_at(\"dragon\", \"start\");", "dragon.tsx"),
        ("spawn_at(\"ogre\", \"nowhere\");", "no object named \"nowhere\""),
        ("spawn_at(\"ogre\", \"start\", #{ helth: 1 });", "`helth` is not known"),
    ] {
        assert_reported(statement, 3, cause);
    }
}

#[test]
fn a_script_that_would_read_files_or_does_not_parse_is_refused() {
    for statement in ["import \"map\";", "eval(\"1\");", "let f = || 1;", "let = ;"] {
        let output = Adventure::new(&format!("fn arrive() {{\n{statement}\n}}")).tour();
        assert!(text(&output.stderr).contains("map.rhai:2: "), "{statement}");
        assert!(text(&output.stdout).contains("Played"));
    }
}

#[test]
fn an_exceeded_limit_gives_the_line_of_the_function() {
    for (statement, cause) in [
        ("loop {}", "too long"),
        ("let n = 0; loop { n += 1; }", "too long"),
        ("arrive();", "Stack overflow"),
        ("let s = \"x\"; loop { s += s; }", "too large"),
        ("let a = [1]; loop { a = [a, a]; }", "too large"),
    ] {
        assert_reported(statement, 2, cause);
    }
}

#[test]
fn the_map_restarts_when_the_hero_dies() {
    let script = r#"fn east() {} fn arrive() { print("here"); if first("x") { hurt(100); } }"#;
    assert_eq!(list_printed_lines(&Adventure::new(script).tour()), ["here", "here"]);
}

#[test]
fn top_level_statements_run_once_per_arrival() {
    let script = r#"add("gold", 10);
        fn arrive() { print(count("gold")); after(50, "later"); }
        fn later() { print(count("gold")); if first("x") { travel("map.tmx"); } }
        fn east() {}"#;
    assert_eq!(list_printed_lines(&Adventure::new(script).tour()), ["10", "10", "20", "20"]);
}

#[test]
fn every_function_reads_top_level_constants() {
    let script = r#"const PRICE = 5; print(double_price());
        const TOTAL = double_price() + 1; const NAMES = ["a", "b"];
        fn double_price() { 2 * PRICE }
        fn shadow(PRICE) { PRICE }
        fn arrive() { print(`${PRICE} ${double_price()} ${TOTAL} ${NAMES[1]} ${shadow(7)}`); }
        fn east() {}"#;
    let output = Adventure::new(script).tour();
    assert_eq!(list_printed_lines(&output), ["10", "5 10 11 b 7"]);
    assert!(output.status.success());
}

#[test]
fn an_error_at_the_top_level_is_reported_once_and_functions_still_run() {
    let script = "const A = 1;\nnothing();\nfn arrive() { print(A); } fn east() {}";
    let output = Adventure::new(script).tour();
    assert_eq!(text(&output.stderr).matches("map.rhai:2: ").count(), 1);
    assert_eq!(list_printed_lines(&output), ["1"]);
}

#[test]
fn a_script_that_would_take_gigabytes_gets_an_error() {
    let setup = r#"let s = "x"; s.pad(65000, "x"); let t = s;"#;
    let doubling: String = (0..40).map(|n| format!("const C{} = [C{n}, C{n}];", n + 1)).collect();
    for statements in [
        r#"s.replace("x", t);"#,
        r#"s.replace('x', t);"#,
        r#"s.replace("", t);"#,
        r#"let a = []; a.pad(4096, 0); a.map(Fn("make_text"));"#,
        r#"let m = #{}; for n in 0..1000 { m[s + n] = 0; } loop { let a = [m]; m = a[0]; }"#,
        r#"let a = []; a.pad(4096, Fn(s)); a.to_string();"#,
        r#"let a = []; a.pad(4096, Fn(s)); let m = #{ a: a }; m.to_json();"#,
        &format!("const C0 = [1]; {doubling}"),
    ] {
        let script = format!(
            r#"fn arrive() {{ {setup} {statements} }} fn east() {{ print("on"); }}
            fn make_text(n) {{ let s = "x"; s.pad(65000, "0123456789abcdef0123456789abcdef"); s }}"#
        );
        let output = Adventure::new(&script).tour();
        let stderr = text(&output.stderr);
        let is_limit = stderr.contains("too large") || stderr.contains("too long");
        assert!(stderr.contains("map.rhai:1: ") && is_limit, "{statements} {stderr}");
        assert_eq!(list_printed_lines(&output), ["on", "on"]);
    }
}

#[test]
fn overridden_functions_work_within_the_size_limit() {
    let script = r#"fn arrive() { let s = "é-é"; s.replace('é', "ab"); print(s);
        let m = #{ a: [1.5, "x"] }; print(m); print(`${m.a}`); print(m.to_json()); } fn east() {}"#;
    let expected = ["ab-ab", r#"#{"a": [1.5, "x"]}"#, r#"[1.5, "x"]"#, r#"{"a":[1.5,"x"]}"#];
    assert_eq!(list_printed_lines(&Adventure::new(script).tour()), expected);
}
