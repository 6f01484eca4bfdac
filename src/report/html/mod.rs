//! Self-contained HTML pages: a student's feedback, the class report, and their shared parts.

mod charts;
mod class_report;
mod comparison;
mod feedback;
mod markdown;
mod misconception;
mod page;
pub mod picture;
mod question;
mod words;

pub use class_report::class_report;
pub use feedback::Feedback;
pub use markdown::{code_spans, is_web_or_mail, markdown};
pub use page::Page;

const RESULT_STYLES: &[&str] = &[picture::PICTURE_STYLE, include_str!("results.css")];
