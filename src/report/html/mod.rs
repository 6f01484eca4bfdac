//! Self-contained HTML pages: a student's feedback, the class report, and their shared parts.

mod markdown;
mod page;

pub use markdown::{code_spans, is_web_or_mail, markdown};
pub use page::Page;
