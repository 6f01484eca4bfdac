//! Sentences in notes and comments that state part of an answer. A doubtful one is let pass.

use rustc_hash::FxHashMap;

use crate::explore::StepResult;
use crate::lang::Lang;
use crate::scenario::{Field, Source, Step};

const ANSWER_WORDS: [&str; 6] =
    ["answer:", "answer is", "solution:", "expected:", "정답:", "정답은"];
const ASKING_WORDS: [&str; 7] = ["who", "whether", "which", "if", "predict", "say", "how"];
const KOREAN_ASKING: [&str; 5] = ["는지", "누가", "누구", "예측", "까요"];
const OWNING: [&str; 9] =
    ["own", "owns", "owned", "owner", "adopts", "adopted", "belongs", "소유", "입양"];
const FREEING: [&str; 6] = ["released", "releases", "orphan", "orphaned", "고아", "놓아"];
const REMAINING: [&str; 7] = ["now", "there", "left", "remain", "remaining", "이제", "남"];
const NUMBERS: [&str; 10] =
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// What the questions so far have as their only answer.
#[derive(Default)]
pub(super) struct Facts<'a, 's> {
    /// The owner of each pod whose name does not tell it.
    owners: FxHashMap<&'a str, (Option<&'a str>, &'s Step)>,
    /// How many pods there are, while that is what the latest question asked.
    count: Option<(usize, &'s Step)>,
}

impl<'a, 's> Facts<'a, 's> {
    pub(super) fn learn(&mut self, step: &'s Step, result: &'a StepResult) {
        let asks = |field| step.ask.as_ref().is_some_and(|ask| ask.asked.has(field));
        let pods = match &result.outcomes[..] {
            [only] => Some(&only.pods),
            _ => None,
        };
        self.count = pods.filter(|_| asks(Field::Pods)).map(|pods| (pods.len(), step));
        for pod in pods.into_iter().flatten().filter(|_| asks(Field::Owners)) {
            let owner = pod.owner.as_ref().map(|owner| owner.name.as_str());
            if owner.is_none_or(|owner| !pod.name.starts_with(owner)) {
                self.owners.insert(&pod.name, (owner, step));
            }
        }
    }

    /// The question whose answer `sentence` states in part.
    pub(super) fn stated_in(&self, sentence: &str) -> Option<&'s Step> {
        let sentence = sentence.to_lowercase();
        let words: Vec<_> = words(&sentence).collect();
        // Korean endings are written on to the word.
        let has = |any: &[&str]| {
            any.iter()
                .any(|it| if it.is_ascii() { words.contains(it) } else { sentence.contains(it) })
        };
        if sentence.contains('?') || has(&ASKING_WORDS) || has(&KOREAN_ASKING) {
            return None;
        }
        let mut named = words.iter().filter_map(|word| self.owners.get(word));
        let owned = named.find(|(owner, _)| match owner {
            Some(owner) => words.contains(owner) && has(&OWNING),
            None => has(&FREEING) || sentence.contains("no owner"),
        });
        let counted = self.count.filter(|(count, _)| {
            let digits = count.to_string();
            let is_it = |word| word == digits || NUMBERS.get(*count) == Some(&word);
            let in_english = words.windows(2).any(|two| is_it(two[0]) && two[1].starts_with("pod"));
            let in_korean = sentence.contains("파드") && sentence.contains(&format!(" {count}개"));
            (in_english || in_korean) && has(&REMAINING)
        });
        owned.map(|(_, question)| *question).or(counted.map(|(_, question)| question))
    }
}

pub(super) fn announces_answer(sentence: &str) -> bool {
    let sentence = sentence.to_lowercase();
    ANSWER_WORDS.iter().any(|words| sentence.contains(words))
}

/// The runs of letters that a name can have.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && !"-.#".contains(it));
    words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty())
}

/// The sentences of a step's note, in both languages.
pub(super) fn note(step: &Step) -> impl Iterator<Item = &str> {
    let texts = step.note.iter().flat_map(|note| [Lang::En, Lang::Ko].map(|lang| note.get(lang)));
    texts.flat_map(|text| text.split(". ")).flat_map(|text| text.split_inclusive('?'))
}

/// The comments of a file that is shown, each after the file's name.
pub(super) fn comments(source: &Source) -> Vec<(&str, &str)> {
    let Source::File { name, text } = source else { return Vec::new() };
    let comments = text
        .lines()
        .filter_map(|line| line.strip_prefix('#').or_else(|| Some(line.split_once(" #")?.1)));
    comments.map(|comment| (name.as_str(), comment)).collect()
}
