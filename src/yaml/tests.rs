//! Expected values and messages here are what kubectl 1.34 gives for the same text.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::limits;
use crate::source::Span;
use crate::value::Value;

/// Each document as JSON, or as its error without the fixed lead-in.
fn read(text: &str) -> String {
    let shown = manifests(text).into_iter().map(|document| match document {
        Ok(value) => value.to_json(),
        Err(Unread::Refused(why)) => why.replace("error converting YAML to JSON: ", ""),
        Err(Unread::PastLimit { cause, .. }) => cause,
    });
    shown.collect::<Vec<_>>().join(" | ")
}

#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(read(text), *expected, "{text:?}");
    }
}

#[test]
fn bare_scalars_follow_yaml_1_1() {
    assert_reads(&[
        ("[y, N, yes, On, OFF, yEs, 'yes']", r#"[true,false,true,true,false,"yEs","yes"]"#),
        ("[~, Null, nULL, '']", r#"[null,null,"nULL",""]"#),
        ("[0644, 0o17, 0X1f, -0b11, +12, 1_000, _1, 0x]", r#"[420,15,31,-3,12,1000,"_1","0x"]"#),
        (
            "[08, 1.10, 1., -.5, 1e3, 1e400, 1.2.3, +inf]",
            r#"[8,1.1,1,-0.5,1000,"1e400","1.2.3","+inf"]"#,
        ),
        (
            "[1:30, 2001-12-14, 2001-12-14T21:59:43Z]",
            r#"["1:30","2001-12-14","2001-12-14T21:59:43Z"]"#,
        ),
        ("v: -.inf", "json: unsupported value: -Inf"),
    ]);
}

#[test]
fn keys_become_text_and_the_last_one_wins() {
    assert_reads(&[
        (
            "v: {010: a, 1.10: b, on: c, 'no': d, 1e7: e}",
            r#"{"v":{"1.1":"b","1e+07":"e","8":"a","no":"d","true":"c"}}"#,
        ),
        ("v: {a: 1}\nv: {b: 2}", r#"{"v":{"b":2}}"#),
        (
            "v: {{x}}",
            r#"yaml: invalid map key: map[interface {}]interface {}{"x":interface {}(nil)}"#,
        ),
    ]);
}

#[test]
fn merges_override_what_stands_above_them() {
    assert_reads(&[
        ("- &a {x: 1, z: 1}\n- {x: 0, <<: *a, z: 5}", r#"[{"x":1,"z":1},{"x":1,"z":5}]"#),
        ("- <<: [{x: 1}, {x: 2, w: 2}]", r#"[{"w":2,"x":1}]"#),
        ("v: {<<: 1}", "yaml: map merge requires map or sequence of maps as the value"),
        ("v: &a 1\n---\nv: *a", r#"{"v":1} | yaml: unknown anchor 'a' referenced"#),
    ]);
}

#[test]
fn tags_decide_the_type() {
    assert_reads(&[
        ("[!!str 1, !!int '1', !!bool 'yes', !own 1, !!binary aGk=]", r#"["1",1,true,"1","hi"]"#),
        ("v: !!int a", "yaml: cannot decode !!str `a` as a !!int"),
    ]);
}

#[test]
fn streams_are_cut_at_separators_and_end_at_an_error() {
    assert_reads(&[
        (
            "\u{feff}---\r\na: 1\r\n--- # two\r\nb: |\r\n  x\r\n---\r\n# end",
            r#"{"a":1} | {"b":"x\n"}"#,
        ),
        (
            "a: 1\n---\nb: 1\nc: d: e\n---\nf: 1",
            r#"{"a":1} | yaml: line 2: mapping values are not allowed in this context"#,
        ),
        ("a: 1\n--- b\n", "invalid Yaml document separator: b"),
        ("a:\n  b: 1\n c: 2\n", "yaml: line 2: did not find expected key"),
    ]);
}

#[test]
fn json_streams_may_turn_out_to_be_yaml() {
    assert_reads(&[
        (r#"{"a":1.0} {"b":"\/"}"#, r#"{"a":1} | {"b":"/"}"#),
        ("{\"a\":1}\n---\nb: yes", r#"{"a":1} | {"b":true}"#),
        ("{a: yes,}", r#"{"a":true}"#),
        (r#"{"a":1"#, "unexpected EOF"),
    ]);
}

#[test]
fn spellings_that_only_kubectl_takes_are_read() {
    assert_reads(&[
        ("v:\n  w: [\na,\n]\n  x: \"b\nc\"", r#"{"v":{"w":["a"],"x":"b c"}}"#),
        ("v: [\n\ta,\n\tb]\nw:\tc\t# d", r#"{"v":["a","b"],"w":"c"}"#),
        ("v: \"a\"#b\nw: [cat, -]\nx: \"\\'\"", r#"{"v":"a","w":["cat","-"],"x":"'"}"#),
        ("v: [a:, {b:}]", r#"{"v":["a:",{"b:":null}]}"#),
        ("v: |\n  a\n  \tb?\n", r#"{"v":"a\n\tb?\n"}"#),
    ]);
}

#[test]
fn spellings_that_only_yaml_1_2_takes_are_refused() {
    assert_reads(&[
        ("v:\n-\ta", "yaml: line 2: found character that cannot start any token"),
        ("v: '1'\n\t# a\nw: 2", "yaml: line 2: found character that cannot start any token"),
        ("v: 1\n\t\nw: 2", "yaml: line 2: found a tab character that violates indentation"),
        (
            "v: |\n  \ta",
            "yaml: line 2: found a tab character where an indentation space is expected",
        ),
        ("u: 1\nv: [http://a/b?c]", "yaml: line 1: did not find expected ',' or ']'"),
        ("u: 1\nv: [--listen, :80]", "yaml: line 1: did not find expected node content"),
        ("v: \"\\/\"", "yaml: found unknown escape character"),
    ]);
}

#[test]
fn nodes_keep_their_text_and_place() {
    let documents = parse("id: 007\nrows:\n  - {ver: 1.10}\n").unwrap();
    assert_eq!(documents[0].get("id").unwrap().text(), Some("007"));
    let version = documents[0].get("rows").unwrap().items().unwrap()[0].get("ver").unwrap();
    assert_eq!((version.text(), version.span), (Some("1.10"), Span { line: 3, column: 11 }));
}

#[test]
fn faults_from_pasting_are_named() {
    let fix = |text| parse(text).unwrap_err().fix.unwrap();
    assert!(fix("```yaml\na: 1\n```\n").contains("remove the ```"));
    assert!(fix("a:\u{a0}1\nb: 2\n").contains("non-breaking"));
    assert!(fix("a:\n\tb: 2\n").contains("tabs"));
}

#[test]
fn honest_repetition_is_within_the_limits() {
    assert_eq!(manifests(&"a: 1\n---\n".repeat(2000)).len(), 2000);
    let text = format!("- &a {{b: [1, 2, 3]}}\n{}", "- *a\n".repeat(5000));
    assert_eq!(parse(&text).unwrap()[0].to_value().unwrap().items().len(), 5001);
}

#[test]
fn runaway_aliases_and_nesting_are_refused() {
    let levels = |count: usize, uses: usize| -> String {
        let level = |at| format!("k{0}: &a{0} [{1}]\n", at + 1, format!("*a{at},").repeat(uses));
        std::iter::once("k0: &a0 x\n".into()).chain((0..count).map(level)).collect()
    };
    assert_eq!(
        read(&levels(9, 9)),
        "yaml: document contains excessive aliasing, over the limit of 1000000 values"
    );
    assert_eq!(read(&levels(200, 1)), "yaml: exceeded max depth of 100");
    assert_eq!(read("v: &a [*a]"), "yaml: anchor value contains itself");
    for depth in [limits::YAML_DEPTH + 1, 100_000] {
        let text = "[".repeat(depth) + &"]".repeat(depth);
        assert_eq!(read(&text), "yaml: exceeded max depth of 100");
    }
}

#[test]
fn writing_looks_like_kubectl() {
    let json = r#"{"a":[{"b":"1","c":[]},["yes","x: y"]],"d":{"e":"f\ng\n","h":{},"i":"2027-01-02T03:04:05Z"}}"#;
    let expected = "a:\n- b: \"1\"\n  c: []\n- - \"yes\"\n  - 'x: y'\n\
                    d:\n  e: |\n    f\n    g\n  h: {}\n  i: \"2027-01-02T03:04:05Z\"\n";
    assert_eq!(write(&Value::from_json(json).unwrap()), expected);
    let keys = crate::map! { "B" => 1, "_x" => 1, "a10" => 1, "a9" => 1, "a-b" => 1 };
    assert_eq!(write(&keys.into()), "_x: 1\nB: 1\na-b: 1\na9: 1\na10: 1\n");
}

/// Text put together from pieces that mean something to YAML.
fn awkward_text() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        " ", " ", "\n", "\n", "\t", "\r", "a", "한", "0", "7", "1e3", "0x", ".", "_", "-", "+", ":",
        ": ", "#", "?", ",", "'", "\"", "\\", "/", "[", "]", "{", "}", "&", "*", "!", "|", ">", "%",
        "~", "<<", "---", "no", "null", "inf", "\u{85}", "\u{2028}", "\u{feff}", "\u{1b}", "\u{a0}",
        "a few words that make the line long enough to be folded somewhere",
    ];
    prop::collection::vec(prop::sample::select(PIECES), 0..7).prop_map(|pieces| pieces.concat())
}

fn any_value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        1 => any::<Option<bool>>().prop_map(Value::from),
        1 => any::<i64>().prop_map(Value::from),
        1 => (any::<i16>(), -9..0).prop_map(|(n, e)| ((f64::from(n) + 0.5) * 10f64.powi(e)).into()),
        9 => awkward_text().prop_map(Value::from),
    ];
    scalar.prop_recursive(3, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((awkward_text(), inner), 0..4)
                .prop_map(|entries| Value::Map(entries.into_iter().collect())),
        ]
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn what_is_written_loads_to_the_same_value(value in any_value()) {
        let document = Value::from(crate::map! { "v" => value });
        let text = write(&document);
        prop_assert_eq!(&serde_yaml::from_str::<Value>(&text).unwrap(), &document, "{}", text);
        prop_assert_eq!(manifests(&text), [Ok(document)], "{}", text);
    }

    #[test]
    fn any_text_gives_documents_and_at_most_one_final_error(
        lines in prop::collection::vec(awkward_text(), 1..5),
    ) {
        let documents = manifests(&format!("v: {}", lines.concat()));
        prop_assert!(documents.iter().rev().skip(1).all(Result::is_ok));
        prop_assert!(!documents.is_empty());
    }
}
