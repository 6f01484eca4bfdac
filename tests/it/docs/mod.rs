//! Holds the README and the docs to the product. docs/architecture.md lists the marks on blocks.

mod blocks;
mod course;
mod page;

use std::fs;
use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;

use self::course::Course;
use self::page::Page;

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the autograder's example packs a Linux binary")]
fn every_block_runs_and_prints_what_it_shows() {
    let pages = Page::all();
    let with_blocks = pages.par_iter().filter(|page| !page.blocks.is_empty());
    let faults = with_blocks.flat_map_iter(|page| {
        let mut course = Course::new();
        page.blocks.iter().filter_map(move |block| {
            let fault = blocks::check(block, &mut course).err()?;
            Some(format!("{}:{}: {fault}", page.path.display(), block.line))
        })
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn only_a_cluster_or_a_terminal_keeps_a_command_from_running() {
    let pages = Page::all();
    let blocks = pages.iter().flat_map(|page| &page.blocks);
    let needs = blocks.filter_map(|block| block.mark("needs")).filter(|need| *need != "checkout");
    assert_eq!(needs.sorted().collect_vec(), ["cluster", "terminal"]);
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in Page::all() {
        for link in page.links.iter().filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path =
                if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let has_heading = || Page::read(&path).anchors.iter().any(|own| own == anchor);
            if !path.exists() || !(anchor.is_empty() || has_heading()) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let links = Page::read(Path::new("README.md")).links;
    for page in Page::all().iter().filter(|page| page.path.starts_with("docs")) {
        assert!(links.iter().any(|link| page.path == Path::new(link)), "{}", page.path.display());
    }
}

#[test]
fn the_architecture_page_lists_the_modules_in_their_order() {
    let library = fs::read_to_string("src/lib.rs").unwrap();
    let declared = library
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| `"));
    let cells = rows.map_while(|row| row.split('|').nth(1));
    let listed = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    assert_eq!(listed.collect_vec(), declared.collect_vec());
}
