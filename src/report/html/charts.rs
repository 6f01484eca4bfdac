//! Charts made of text and CSS, so that every value can be read, searched and spoken.

use maud::{Markup, html};

/// A share from 0 to 1 as a whole percentage. Only all is 100%, and only nothing is 0%.
pub fn percent(share: f64) -> u32 {
    let rounded = (share * 100.0).round() as u32;
    if share > 0.0 && share < 1.0 { rounded.clamp(1, 99) } else { rounded.min(100) }
}

/// `part` of `whole`, and 0 of nothing.
pub fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// A bar filled to `share`. It only repeats a figure that stands beside it.
pub fn bar(share: f64) -> Markup {
    html! { span.bar aria-hidden="true" { i style={ "width:" (percent(share)) "%" } {} } }
}

/// One column of a histogram.
pub struct Column {
    /// Under the column; short.
    pub tick: String,
    /// The whole statement, for those who do not see the column.
    pub spoken: String,
    pub count: usize,
}

pub fn histogram(columns: &[Column], caption: &str) -> Markup {
    let tallest = columns.iter().map(|column| column.count).max().unwrap_or(0);
    html! {
        figure.histogram {
            ol {
                @for Column { tick, spoken, count } in columns {
                    li title=(spoken) {
                        span.unseen { (spoken) }
                        span.column aria-hidden="true" {
                            @if *count > 0 {
                                (count) i style={ "height:" (percent(share(*count, tallest))) "%" } {}
                            }
                        }
                        small aria-hidden="true" { (tick) }
                    }
                }
            }
            figcaption.muted { (caption) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_makes_some_look_like_all_or_none() {
        let shares = [0.0, share(1, 20_000), 0.504, share(19_999, 20_000), 1.0, share(0, 0), 1.5];
        assert_eq!(shares.map(percent), [0, 1, 50, 99, 100, 0, 100]);
    }
}
