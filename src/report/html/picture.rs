//! Who owns which pods, drawn as nested lists that also read well without the drawing.

use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::words::{items, text};
use crate::lang::Lang;
use crate::scenario::Reference;
use crate::value::Str;

/// What a page that holds a picture adds to its styles.
pub const PICTURE_STYLE: &str = include_str!("picture.css");

/// A longer list is cut, and says so.
const MOST_SIBLINGS: usize = 40;

/// What sets a thing apart, with the words that say so: colour alone would not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flag {
    /// It is here, but not in the picture that this one is compared with.
    Surplus(&'static str),
    /// The reader has not counted on it.
    Lacking(&'static str),
    /// Since the picture before, it has come, changed or gone.
    Came(&'static str),
    Changed(&'static str),
    Went(&'static str),
}

/// A controller, or `count` alike pods.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thing {
    /// A controller's kind, where it is known.
    pub kind: Option<Str>,
    pub name: Str,
    /// Given only where it tells things apart.
    pub namespace: Option<Str>,
    /// The outer `None` is "not stated"; the inner is "has none".
    pub owner: Option<Option<Reference>>,
    pub count: u64,
    /// Short texts such as `status: Pending`.
    pub facts: Vec<String>,
    pub flag: Option<Flag>,
}

#[derive(Debug)]
struct Controller {
    thing: Thing,
    /// Places in `Tree::controllers`.
    owned: Vec<usize>,
    pods: Vec<Thing>,
}

/// Pods under their controllers, and those under theirs.
#[derive(Debug, Default)]
pub struct Tree {
    controllers: Vec<Controller>,
    places: FxHashMap<(Option<Str>, Reference), usize>,
    nested: Vec<bool>,
    bare: Vec<Thing>,
    owner_unstated: Vec<Thing>,
}

impl Tree {
    /// An owner that `controllers` does not list is drawn too.
    pub fn new(controllers: Vec<Thing>, pods: Vec<Thing>) -> Tree {
        let mut tree = Tree::default();
        controllers.into_iter().for_each(|thing| _ = tree.add(thing));
        for at in 0..tree.controllers.len() {
            let Thing { namespace, owner, .. } = tree.controllers[at].thing.clone();
            let Some(Some(owner)) = owner else { continue };
            let above = tree.place(namespace, &owner);
            // Kubernetes' controllers nest once. An answer may chain them, even in a circle.
            if let Some(Some(_)) = tree.controllers[above].thing.owner {
                tree.controllers[at].thing.facts.push(format!("owner: {owner}"));
            } else {
                tree.controllers[above].owned.push(at);
                tree.nested[at] = true;
            }
        }
        for pod in pods {
            match &pod.owner {
                None => tree.owner_unstated.push(pod),
                Some(None) => tree.bare.push(pod),
                Some(Some(owner)) => {
                    let above = tree.place(pod.namespace.clone(), owner);
                    tree.controllers[above].pods.push(pod);
                }
            }
        }
        tree
    }

    fn add(&mut self, thing: Thing) -> usize {
        let at = self.controllers.len();
        let reference = Reference { kind: thing.kind.clone(), name: thing.name.clone() };
        self.places.entry((thing.namespace.clone(), reference)).or_insert(at);
        self.controllers.push(Controller { thing, owned: Vec::new(), pods: Vec::new() });
        self.nested.push(false);
        at
    }

    fn place(&mut self, namespace: Option<Str>, owner: &Reference) -> usize {
        self.places.get(&(namespace.clone(), owner.clone())).copied().unwrap_or_else(|| {
            let Reference { kind, name } = owner.clone();
            self.add(Thing { kind, name, namespace, count: 1, ..Thing::default() })
        })
    }

    /// The picture, under `caption` and above `footer`. Two of them stand side by side in a `.pair`.
    pub fn draw(&self, caption: &str, footer: Markup, lang: Lang) -> Markup {
        let tops = self.controllers.iter().zip(&self.nested).filter(|(_, nested)| !**nested);
        let tops: Vec<&Controller> = tops.map(|(controller, _)| controller).collect();
        let apart = [
            (&self.bare, lang.pick("No owner", "소유자 없음")),
            (&self.owner_unstated, lang.pick("Pods", "파드")),
        ];
        html! {
            figure.picture {
                figcaption { (caption) }
                @if !tops.is_empty() { ul { (items(&tops, MOST_SIBLINGS, lang, |top| self.branch(top, lang))) } }
                @for (pods, heading) in apart.into_iter().filter(|(pods, _)| !pods.is_empty()) {
                    div.apart[!tops.is_empty()] {
                        small.muted { (heading) }
                        (row_of(pods, lang))
                    }
                }
                (footer)
            }
        }
    }

    fn branch(&self, Controller { thing, owned, pods }: &Controller, lang: Lang) -> Markup {
        html! {
            (chip(thing, true))
            @if !owned.is_empty() || !pods.is_empty() {
                ul {
                    (items(owned, MOST_SIBLINGS, lang, |&at| self.branch(&self.controllers[at], lang)))
                    (items(pods, MOST_SIBLINGS, lang, |pod| chip(pod, false)))
                }
            }
        }
    }
}

/// Things that hang under nothing.
pub fn row_of(things: &[Thing], lang: Lang) -> Markup {
    html! { ul { (items(things, MOST_SIBLINGS, lang, |thing| chip(thing, false))) } }
}

fn chip(thing: &Thing, is_controller: bool) -> Markup {
    let is_surplus = matches!(thing.flag, Some(Flag::Surplus(_)));
    let is_lacking = matches!(thing.flag, Some(Flag::Lacking(_)));
    html! {
        span.thing.controller[is_controller].surplus[is_surplus].lacking[is_lacking] {
            @if let Some(kind) = &thing.kind { small { (text(kind)) } " " }
            b { (text(&thing.name)) } " "
            @if thing.count != 1 { span.count { "× " (thing.count) } " " }
            @match thing.flag {
                Some(Flag::Surplus(words)) => em { "✗ " (words) },
                Some(Flag::Lacking(words)) => em { "+ " (words) },
                Some(Flag::Came(words)) => em.came { "+ " (words) },
                Some(Flag::Changed(words)) => em.changed { "● " (words) },
                Some(Flag::Went(words)) => em.went { "− " (words) },
                None => {},
            }
            @if let Some(namespace) = &thing.namespace { small.facts { "namespace: " (text(namespace)) } }
            @for fact in &thing.facts { small.facts { (text(fact)) } }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thing(name: &str, owner: Option<&str>) -> Thing {
        let owner = Some(owner.map(|name| Reference { kind: None, name: name.into() }));
        Thing { name: name.into(), owner, count: 1, ..Thing::default() }
    }

    /// The names, with brackets for the lists.
    fn outline(tree: Tree) -> String {
        let drawn = tree.draw("", html! {}, Lang::En).0.replace("<ul>", "[").replace("</ul>", "]");
        regex_lite::Regex::new("<[^>]*>").unwrap().replace_all(&drawn, "").into()
    }

    #[test]
    fn pods_hang_under_their_owners_and_bare_ones_stand_apart() {
        let three = Thing { count: 3, flag: Some(Flag::Surplus("no")), ..thing("p", Some("rs")) };
        let tree = Tree::new(vec![thing("rs", Some("deploy"))], vec![thing("solo", None), three]);
        assert_eq!(outline(tree), "[deploy [rs [p × 3 ✗ no]]]No owner[solo ]");
    }

    #[test]
    fn owners_in_a_circle_are_each_drawn_once() {
        let circle = vec![thing("a", Some("b")), thing("b", Some("a")), thing("c", Some("c"))];
        assert_eq!(outline(Tree::new(circle, vec![])), "[a owner: bb owner: ac owner: c]");
    }

    #[test]
    fn a_long_list_is_cut_and_says_so() {
        let drawn = outline(Tree::new(vec![], vec![thing("p", None); 1000]));
        assert_eq!(drawn, format!("No owner[{}and 960 more]", "p ".repeat(40)));
    }
}
