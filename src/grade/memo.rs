//! Marks an answer once, however many students give it in the same words.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::{Detail, Mark};
use crate::yaml::{Content, Node};

/// These bound the memory that a question takes, whatever a class writes.
const MOST_ANSWERS: usize = 1000;
const LONGEST_ANSWER: usize = 4096;

/// The marks of one question's answers so far, for all threads.
#[derive(Debug, Default)]
pub(super) struct Memo(RwLock<FxHashMap<Box<[u8]>, Mark>>);

/// An answer without its layout, comments and place. Equal ones earn equal marks.
#[derive(Default)]
pub(super) struct Wording(Vec<u8>);

impl Wording {
    /// Bytes that no UTF-8 text has.
    const LIST: u8 = 0xfc;
    const MAP: u8 = 0xfd;
    const END: u8 = 0xff;

    pub fn set(&mut self, answer: &Node, detail: Detail) {
        self.0.clear();
        self.0.push(detail as u8);
        self.push(answer);
    }

    fn push(&mut self, node: &Node) {
        match &node.content {
            Content::Scalar(text, style) => {
                self.0.push(*style as u8);
                self.0.extend_from_slice(text.as_bytes());
            }
            Content::List(children) | Content::Map(children) => {
                self.0.push(if node.items().is_some() { Wording::LIST } else { Wording::MAP });
                children.iter().for_each(|child| self.push(child));
            }
        }
        self.0.push(Wording::END);
    }
}

impl Memo {
    pub fn get(&self, answer: &Wording) -> Option<Mark> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(&answer.0[..]).cloned()
    }

    pub fn keep(&self, answer: &Wording, mark: &Mark) {
        let mut marks = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if marks.len() < MOST_ANSWERS && answer.0.len() <= LONGEST_ANSWER {
            marks.insert(answer.0[..].into(), mark.clone());
        }
    }
}
