//! The prompt's own commands, and their help.

use super::action;

/// The commands that take the rest of their line as text.
pub const PROSE: [&str; 4] = ["title", "description", "note", "explanation"];

pub const OTHERS: [&str; 11] =
    ["ask", "id", "nodes", "image", "tree", "steps", "undo", "save", "help", "quit", "sleep"];

/// Every first word that is not kubectl's.
pub fn words() -> impl Iterator<Item = &'static str> {
    action::ACTIONS.iter().map(|(word, _)| *word).chain(PROSE).chain(OTHERS)
}

pub const HELP: &str = "\
Type a kubectl command; `kubectl` may be left out. Tab completes, and the arrows recall.
  create deployment web --image=nginx --replicas=3
  delete pod web-#1-#any          a generated name is written #1, #2 … or #any
  apply -f - <<EOF                a manifest follows, up to a line EOF
  edit rs web <<EOF               the change follows, as a merge patch
What happens to a cluster:
  wait 6m        node-down NODE   unready POD   exit POD CODE   load deployment/NAME 900m
  evict POD      node-up NODE     ready POD
The cluster, from its start:
  nodes 3, or nodes a b           image IMAGE pull-error|never-ready|crashes|completes
The exercise:
  ask [POINTS] [FIELD…]           makes the last step a question; `ask off` takes that back
  id ID, note TEXT, explanation TEXT     for the last step
  title TEXT, description TEXT           for the whole
  save [--force] FILE             writes it, with its expectations filled in
Also: tree, steps, undo, help, quit
";
