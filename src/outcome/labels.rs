//! Which of a pod's labels are worth showing or comparing.

use super::{PodRow, shown_labels};
use crate::api::keys;

impl PodRow {
    /// Its labels as `--show-labels` prints them, less those whose values differ from run to run.
    pub fn lasting_labels(&self) -> String {
        shown_labels(self.labels.texts().filter(|(key, value)| !is_arbitrary(key, value)))
    }
}

/// Whether a label holds a hash or a UID.
fn is_arbitrary(key: &str, value: &str) -> bool {
    match key {
        keys::TEMPLATE_HASH | keys::REVISION_HASH => true,
        keys::LEGACY_JOB_UID | keys::JOB_UID => true,
        // `kubectl rolling-update` puts a hash here, but people use this key too.
        "deployment" => {
            let hash = value.strip_suffix("-orig").unwrap_or(value);
            hash.len() >= 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map;

    #[test]
    fn an_author_s_own_hash_label_lasts() {
        let labels =
            map! { "config-hash" => "a1", "deployment" => "blue", "pod-template-hash" => "b2" };
        let pod = PodRow { labels, ..PodRow::default() };
        assert_eq!(pod.lasting_labels(), "config-hash=a1,deployment=blue");
    }
}
