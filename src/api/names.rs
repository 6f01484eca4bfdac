//! The formats of names, label keys and label values (upstream's `util/validation`).
//!
//! Each check gives the API server's complaints, and allocates only when there are some.

/// A check of one format.
pub type Format = fn(&str) -> Vec<String>;

const DNS_LABEL_PATTERN: &str = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const NAME_PATTERN: &str = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
const ENDS: &str = "and must start and end with an alphanumeric character";

fn is_lower_alphanumeric(byte: u8) -> bool {
    byte.is_ascii_lowercase() || byte.is_ascii_digit()
}

/// Whether `text` is `edge` characters with `inner` ones between. The `#` of a handle's `-#N`
/// passes, since generated names are stored as their handles.
fn is_word(text: &str, edge: impl Fn(u8) -> bool, inner: &[u8]) -> bool {
    let bytes = text.as_bytes();
    let in_handle = |at: usize| {
        bytes[..=at].ends_with(b"-#") && bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
    };
    !bytes.is_empty()
        && bytes.iter().enumerate().all(|(at, &byte)| {
            edge(byte) || (at > 0 && at + 1 < bytes.len() && inner.contains(&byte)) || in_handle(at)
        })
}

fn is_dns_word(text: &str) -> bool {
    is_word(text, is_lower_alphanumeric, b"-")
}

fn is_name_word(text: &str) -> bool {
    is_word(text, |byte| byte.is_ascii_alphanumeric(), b"-_.")
}

fn too_long(text: &str, limit: usize) -> Vec<String> {
    if text.len() > limit {
        vec![format!("must be no more than {limit} characters")]
    } else {
        vec![]
    }
}

fn mismatch(rule: &str, examples: &[&str], pattern: &str) -> String {
    let examples: Vec<_> = examples.iter().map(|example| format!("'{example}', ")).collect();
    format!("{rule} (e.g. {}regex used for validation is '{pattern}')", examples.join(" or "))
}

/// `IsDNS1123Label`: containers, volumes, namespaces.
pub fn dns_label(text: &str) -> Vec<String> {
    let mut problems = too_long(text, 63);
    let has_handle = text.contains('#');
    if is_dns_word(text) && !has_handle {
        return problems;
    }
    if !has_handle && text.split('.').all(is_dns_word) {
        problems.push("must not contain dots".to_owned());
    } else {
        let rule = format!(
            "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', {ENDS}"
        );
        problems.push(mismatch(&rule, &["my-name", "123-abc"], DNS_LABEL_PATTERN));
    }
    problems
}

/// `IsDNS1123Subdomain`: most objects.
pub fn dns_subdomain(text: &str) -> Vec<String> {
    let mut problems = too_long(text, 253);
    if !text.split('.').all(is_dns_word) {
        let rule = format!(
            "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', {ENDS}"
        );
        let pattern = format!("{DNS_LABEL_PATTERN}(\\.{DNS_LABEL_PATTERN})*");
        problems.push(mismatch(&rule, &["example.com"], &pattern));
    }
    problems
}

/// `IsDNS1035Label`: Services.
pub fn dns_1035_label(text: &str) -> Vec<String> {
    let mut problems = too_long(text, 63);
    if !is_dns_word(text) || text.starts_with(|first: char| first.is_ascii_digit()) {
        problems.push(mismatch(
            "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character",
            &["my-name", "abc-123"],
            "[a-z]([-a-z0-9]*[a-z0-9])?",
        ));
    }
    problems
}

/// `IsQualifiedName`: keys of labels and annotations.
pub fn qualified_name(text: &str) -> Vec<String> {
    let complaint = || {
        let rule = format!("must consist of alphanumeric characters, '-', '_' or '.', {ENDS}");
        mismatch(&rule, &["MyName", "my.name", "123-abc"], NAME_PATTERN)
    };
    let mut problems = Vec::new();
    let mut name = text;
    if let Some((prefix, rest)) = text.split_once('/') {
        if rest.contains('/') {
            return vec![format!(
                "a qualified name {} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')",
                complaint()
            )];
        }
        if prefix.is_empty() {
            problems.push("prefix part must be non-empty".to_owned());
        } else {
            problems.extend(dns_subdomain(prefix).iter().map(|why| format!("prefix part {why}")));
        }
        name = rest;
    }
    if name.is_empty() {
        problems.push("name part must be non-empty".to_owned());
    }
    problems.extend(too_long(name, 63).iter().map(|why| format!("name part {why}")));
    if !is_name_word(name) {
        problems.push(format!("name part {}", complaint()));
    }
    problems
}

/// `IsValidLabelValue`.
pub fn label_value(text: &str) -> Vec<String> {
    let mut problems = too_long(text, 63);
    if !text.is_empty() && !is_name_word(text) {
        let rule = format!(
            "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', {ENDS}"
        );
        problems.push(mismatch(
            &rule,
            &["MyValue", "my_value", "12345"],
            &format!("({NAME_PATTERN})?"),
        ));
    }
    problems
}

/// `IsValidPathSegmentName`: RBAC objects.
pub fn path_segment(text: &str) -> Vec<String> {
    if text == "." || text == ".." {
        return vec![format!("may not be '{text}'")];
    }
    let banned = ['/', '%'].into_iter().filter(|&banned| text.contains(banned));
    banned.map(|banned| format!("may not contain '{banned}'")).collect()
}

/// `IsValidPortName`.
pub fn port_name(text: &str) -> Vec<String> {
    let mut problems = too_long(text, 15);
    let rules = [
        (
            text.is_empty()
                || !text.bytes().all(|byte| is_lower_alphanumeric(byte) || byte == b'-'),
            "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)",
        ),
        (
            !text.bytes().any(|byte| byte.is_ascii_lowercase()),
            "must contain at least one letter (a-z)",
        ),
        (text.contains("--"), "must not contain consecutive hyphens"),
        (text.starts_with('-') || text.ends_with('-'), "must not begin or end with a hyphen"),
    ];
    problems.extend(rules.iter().filter(|(broken, _)| *broken).map(|(_, why)| (*why).to_owned()));
    problems
}

/// `IsConfigMapKey`.
pub fn config_key(text: &str) -> Vec<String> {
    let mut problems = too_long(text, 253);
    if text.is_empty()
        || !text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
    {
        problems.push(mismatch(
            "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
            &["key.name", "KEY_NAME", "key-name"],
            "[-._a-zA-Z0-9]+",
        ));
    }
    if text == "." || text == ".." {
        problems.push(format!("must not be '{text}'"));
    } else if text.starts_with("..") {
        problems.push("must not start with '..'".to_owned());
    }
    problems
}

/// `IsRelaxedEnvVarName`.
pub fn env_name(text: &str) -> Vec<String> {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte) && byte != b'=') {
        return vec![];
    }
    vec!["a valid environment variable name must consist only of printable ASCII characters other than '='".to_owned()]
}

/// `IsHTTPHeaderName`.
pub fn header_name(text: &str) -> Vec<String> {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
        return vec![];
    }
    let rule = "a valid HTTP header must consist of alphanumeric characters or '-'";
    vec![mismatch(rule, &["X-Header-Name"], "[-A-Za-z0-9]+")]
}

/// `IsValidPercent`.
pub fn percent(text: &str) -> Vec<String> {
    let digits = text.strip_suffix('%').unwrap_or("");
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return vec![];
    }
    let rule = "a valid percent string must be a numeric string followed by an ending '%'";
    vec![mismatch(rule, &["1%", "93%"], "[0-9]+%")]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn handles_pass_as_names_and_label_values() {
        assert!(dns_subdomain("web-#1-#12").is_empty());
        assert!(label_value("web-#1").is_empty());
        assert!(!dns_subdomain("web-#").is_empty());
        assert!(!dns_subdomain("web#1").is_empty());
        assert!(!dns_label("web-#1").is_empty());
    }

    #[test]
    fn complaints_are_the_api_servers() {
        assert_eq!(dns_label("a.b"), ["must not contain dots"]);
        assert_eq!(port_name("80"), ["must contain at least one letter (a-z)"]);
        assert!(dns_label("Web")[0].ends_with(
            "(e.g. 'my-name',  or '123-abc', regex used for validation is '[a-z0-9]([-a-z0-9]*[a-z0-9])?')"
        ));
    }
}
