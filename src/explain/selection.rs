//! What each selector that a command bears on matches, and what it does not.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::scene::{State, controls};
use super::{MOST_SENTENCES, capped};
use crate::api::{Kind, Selector};
use crate::cluster::{Edit, Object};
use crate::controllers::claim::claimed_kind;
use crate::lang::{Lang, say};
use crate::report::reasons::subjects;

/// A sentence for each selector that was `written`, or that matches or matched something written.
pub fn views(state: &State, written: &[Edit], lang: Lang) -> Vec<String> {
    let versions = || written.iter().flat_map(|change| change.before.iter().chain(&change.after));
    let ids: FxHashSet<_> = versions().map(|version| version.id).collect();
    let labels = versions().map(|it| ((it.kind(), &it.meta.namespace), &it.meta.labels));
    let labels = labels.unique().into_group_map();
    let objects = state.objects().into_group_map_by(|it| (it.kind(), &it.meta.namespace));
    let holders = state.objects().filter_map(|holder| {
        let (selector, kind) = (selector_of(holder)?, claimed_kind(holder));
        let scope = (kind, &holder.meta.namespace);
        let near = objects.get(&scope).map_or(&[][..], Vec::as_slice);
        let is_concerned = ids.contains(&holder.id)
            || labels.get(&scope).into_iter().flatten().any(|labels| selector.matches(labels));
        // That a Deployment still has its own ReplicaSets is no news.
        let is_own = |set: &&Object| selector.matches(&set.meta.labels) && controls(holder, set);
        let is_news = is_concerned && (kind == Kind::Pod || !near.iter().all(is_own));
        is_news.then_some((holder, selector, near))
    });
    let holders = holders.collect_vec();
    let views = holders.iter().map(|(holder, selector, near)| view(holder, selector, near, lang));
    capped(views, MOST_SENTENCES, lang)
}

fn selector_of(object: &Object) -> Option<Selector> {
    let spec = &object.content["spec"];
    match object.kind() {
        Kind::Service => {
            Some(Selector::from_map(spec["selector"].map())).filter(|own| !own.is_empty())
        }
        Kind::PodDisruptionBudget if !spec["selector"].is_null() => {
            Some(Selector::from_label_selector(&spec["selector"]))
        }
        // A Job's generated selector is a UID, which no other pod has.
        Kind::Job if !spec["manualSelector"].is_true() => None,
        _ => Some((*object.as_workload()?.selector).clone()),
    }
}

fn view(holder: &Object, selector: &Selector, near: &[&Object], lang: Lang) -> String {
    let (matched, others): (Vec<_>, Vec<_>) =
        near.iter().copied().partition(|object| selector.matches(&object.meta.labels));
    let kind = claimed_kind(holder);
    let list = |objects: &[&Object]| {
        subjects(kind, &objects.iter().map(|object| object.meta.name.clone()).collect_vec(), lang)
    };
    let groups = matched.into_iter().into_group_map_by(|object| standing(holder, object, lang));
    let groups = groups.into_iter().sorted_by_key(|(_, objects)| objects[0].id);
    let matched =
        groups.map(|(standing, objects)| format!("{}{standing}", list(&objects))).join("; ");
    let who = format!("{}/{}", holder.kind(), holder.name());
    let mut view = match matched.is_empty() {
        true => say!(
            lang,
            "The selector of {who} ({selector}) matches no {kind}.",
            "{who}의 셀렉터({selector})에 맞는 {kind} 없음."
        ),
        false => say!(
            lang,
            "The selector of {who} ({selector}) matches {matched}.",
            "{who}의 셀렉터({selector})에 맞는 것: {matched}."
        ),
    };
    if !others.is_empty() {
        let others = list(&others);
        view += &say!(lang, " It does not match {others}.", " 맞지 않는 것: {others}.");
    }
    view
}

/// What a match means to `holder`, in brackets.
fn standing(holder: &Object, object: &Object, lang: Lang) -> String {
    let is_pod = object.kind() == Kind::Pod;
    if object.meta.is_deleting() {
        return say!(lang, " (being deleted)", " (삭제 중)");
    } else if is_pod && !object.is_active_pod() {
        return say!(lang, " (ended)", " (종료됨)");
    }
    match object.meta.controller() {
        _ if holder.as_workload().is_none() && object.pod().is_ready() => {
            say!(lang, " (ready)", " (준비됨)")
        }
        _ if holder.as_workload().is_none() => say!(lang, " (not ready)", " (준비 안 됨)"),
        None => say!(lang, " (no owner)", " (주인 없음)"),
        Some(_) if controls(holder, object) => say!(lang, " (its own)", " (자기 소유)"),
        Some(owner) => {
            let (kind, name) = (&owner.kind, &owner.name);
            say!(
                lang,
                " (owned by {kind}/{name}, so not counted)",
                " ({kind}/{name} 소유라서 세지 않음)"
            )
        }
    }
}
