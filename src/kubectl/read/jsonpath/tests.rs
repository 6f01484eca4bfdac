//! Templates with what kubectl prints for them, and random ones that must not panic.

use super::*;

fn run(template: &str) -> Result<String, PrintError> {
    let data = Value::from_json(
        r#"{"none": [], "items": [
            {"name": "a", "n": 1, "labels": {"k.io/app": "<x>"}, "ports": [80, 443]},
            {"name": "b", "n": 2, "up": true, "ports": [53]}]}"#,
    );
    JsonPath::parse(template, true)?.render(&data.unwrap(), false)
}

#[test]
fn templates_print_what_they_find() {
    for (template, printed) in [
        ("{.items[*].name}", "a b"),
        ("name={$.items[-1].name}.", "name=b."),
        ("{.items[0]['name','n']}", "a 1"),
        (r"{.items[0].labels.k\.io/app}", "<x>"),
        ("{.items[0].labels}", r#"{"k.io/app":"\u003cx\u003e"}"#),
        ("{..ports[0:1]}", "80 53"),
        ("{.items[0].ports[::2]}", "80"),
        ("{.items[?(@.n>1)].name}", "b"),
        ("{.items[?(@.name == 'a')].n}", "1"),
        ("{.items[?(@.up)].name}", "b"),
        ("{.missing.deeper}", ""),
        (
            r#"{range .items[*]}{.name}{"\t"}{range .ports[*]}{@},{end}{'\n'}{end}"#,
            "a\t80,443,\nb\t53,\n",
        ),
        ("[{range .none[*]}x{end}]", "[]"),
        (r#"{"\x41\u00e9\101"}"#, "AéA"),
    ] {
        assert_eq!(run(template), Ok(printed.into()), "{template}");
    }
}

#[test]
fn faults_have_kubectls_messages() {
    for (template, message) in [
        ("{.items", "unclosed action"),
        ("{.items[0}", "unterminated array"),
        ("{.items[x]}", "invalid array index x"),
        ("{.items[2]}", "array index out of bounds: index 2, length 2"),
        ("{.items[0].name[0]}", "string is not array or slice"),
        ("{.items[?(@.n=='1')]}", "incompatible types for comparison"),
        ("{.items[?(@.n=1)]}", "unrecognized filter operator ="),
        ("{items}", "unrecognized identifier items"),
        ("{end}", "not in range, nothing to end"),
        (r"{\n}", r"unrecognized character in action: U+005C '\'"),
    ] {
        assert_eq!(run(template), Err(PrintError::Refused(message.into())), "{template}");
    }
}

#[test]
fn a_template_that_explodes_is_stopped() {
    for template in ["{range @}".repeat(100), "{range @}".repeat(30)] {
        assert!(matches!(run(&template), Err(PrintError::Unmodelled(_))), "{template}");
    }
}

#[test]
fn random_templates_end_in_text_or_a_message() {
    let pieces = [
        "{",
        "}",
        ".",
        "..",
        "[",
        "]",
        "[?(",
        ")]",
        "*",
        ",",
        ":",
        "-",
        "0",
        "1",
        "'",
        "\"",
        "\\",
        "@",
        " ",
        "==",
        "<",
        "range ",
        "end",
        "items",
        "ports",
        "한",
        "u",
        "x",
        "9223372036854775807",
        "\n",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    let mut printed = 0;
    for _ in 0..30_000 {
        let body: String =
            (0..random.usize(..9)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        printed += usize::from(run(&format!("{{.items{body}}}")).is_ok());
    }
    assert!((1_000..29_000).contains(&printed), "both ends are reached: {printed}");
}
