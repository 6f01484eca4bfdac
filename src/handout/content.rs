//! The part of a scenario that students see, in one language and in neither form yet.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::question::Question;
use crate::cluster::Behaviour;
use crate::lang::{Lang, Prose};
use crate::scenario::{Action, NodeSpec, Scenario, Source, Step};
use crate::value::{Str, Value};
use crate::yaml;

pub struct Exercise {
    pub id: Str,
    /// As it stands in answer files.
    pub stamp: String,
    pub title: String,
    /// The author's Markdown.
    pub description: Option<String>,
    /// The cluster before the first step.
    pub setting: Vec<Block>,
    pub steps: Vec<ShownStep>,
}

pub struct ShownStep {
    pub id: Str,
    pub heading: String,
    /// The author's Markdown.
    pub note: Option<String>,
    pub blocks: Vec<Block>,
    pub question: Option<Question>,
}

/// Only `&'static str` may hold markup, which is backticks around code. The rest is plain text.
pub enum Block {
    Sentence(&'static str),
    /// Each row holds its head, as code, and a sentence about it.
    Glossary(Vec<(Str, &'static str)>),
    /// Each cell holds pieces of code; an empty one reads as its column's second word.
    Table {
        columns: Vec<(&'static str, &'static str)>,
        rows: Vec<Vec<Vec<String>>>,
    },
    Command(String),
    Listing {
        name: Option<Str>,
        text: Str,
    },
    /// A file whose text stands further up.
    SeenAbove(Str),
}

impl Exercise {
    pub fn new(scenario: &Scenario, lang: Lang) -> Exercise {
        let prose = |prose: &Option<Prose>| prose.as_ref().map(|prose| prose.get(lang).to_owned());
        let mut files = SeenFiles::default();
        let mut setting = cluster(scenario, lang);
        setting.push(Block::Sentence(if scenario.objects.is_empty() {
            lang.pick("Nothing has been created yet.", "아직 아무것도 만들지 않은 상태입니다.")
        } else {
            lang.pick(
                "These were applied in order before step 1, and the cluster settled after each.",
                "1단계 전에 다음을 순서대로 적용했고, 하나를 적용할 때마다 클러스터가 안정되었습니다.",
            )
        }));
        let initial = scenario.objects.iter().flat_map(|initial| &initial.sources);
        setting.extend(initial.map(|source| files.block(source)));

        let steps = shown_steps(scenario).iter().map(|step| ShownStep {
            id: step.id.clone(),
            heading: lang.pick(format!("Step {}", step.number), format!("{}단계", step.number)),
            note: prose(&step.note),
            blocks: action(step, lang, &mut files),
            question: Question::new(scenario, step, lang),
        });
        Exercise {
            id: scenario.id.clone(),
            stamp: format!("{:08x}", super::stamp(scenario)),
            title: prose(&scenario.title).unwrap_or_else(|| scenario.id.to_string()),
            description: prose(&scenario.description),
            setting,
            steps: steps.collect(),
        }
    }

    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.steps.iter().filter_map(|step| step.question.as_ref())
    }
}

/// The steps up to the last question. Those after it could only give answers away.
pub fn shown_steps(scenario: &Scenario) -> &[Step] {
    let last = scenario.steps.iter().rposition(|step| step.ask.is_some());
    &scenario.steps[..last.map_or(0, |last| last + 1)]
}

#[derive(Default)]
struct SeenFiles(FxHashMap<Str, Str>);

impl SeenFiles {
    fn block(&mut self, source: &Source) -> Block {
        match source {
            Source::File { name, text } => match self.0.insert(name.clone(), text.clone()) {
                Some(seen) if seen == *text => Block::SeenAbove(name.clone()),
                _ => Block::Listing { name: Some(name.clone()), text: text.clone() },
            },
            Source::Manifest(value) | Source::Edit(value) => {
                Block::Listing { name: None, text: yaml::write(value).into() }
            }
        }
    }
}

fn cluster(scenario: &Scenario, lang: Lang) -> Vec<Block> {
    let none = lang.pick("none", "없음");
    let columns = vec![
        (lang.pick("Node", "노드"), none),
        (lang.pick("Extra labels", "추가 레이블"), none),
        (lang.pick("Taints", "테인트"), none),
        (lang.pick("Room", "할당 가능량"), lang.pick("unlimited", "제한 없음")),
    ];
    let rows = scenario.nodes.iter().map(node_cells).collect();
    let mut blocks = vec![Block::Table { columns, rows }];
    if !scenario.images.is_empty() {
        let images =
            scenario.images.iter().map(|(image, how)| (image.clone(), behaves(*how, lang)));
        blocks.push(Block::Sentence(lang.pick(
            "These images do not simply run:",
            "다음 이미지는 보통의 이미지와 다르게 동작합니다.",
        )));
        blocks.push(Block::Glossary(images.collect()));
    }
    blocks
}

pub fn node_cells(node: &NodeSpec) -> Vec<Vec<String>> {
    let taint = |taint: &Value| {
        let pair = [taint["key"].text(), taint["value"].text()];
        let pair = pair.iter().filter(|part| !part.is_empty()).join("=");
        format!("{pair}:{}", taint["effect"].text())
    };
    let room = [("cpu", &node.cpu), ("memory", &node.memory), ("pods", &node.pods)];
    vec![
        vec![node.name.to_string()],
        node.labels.texts().map(|(key, value)| format!("{key}={value}")).collect(),
        node.taints.items().iter().map(taint).collect(),
        room.iter().filter_map(|(what, size)| Some(format!("{what}={}", size.as_ref()?))).collect(),
    ]
}

fn behaves(behaviour: Behaviour, lang: Lang) -> &'static str {
    match behaviour {
        Behaviour::PullError => {
            lang.pick("It cannot be pulled.", "이미지를 가져올(pull) 수 없습니다.")
        }
        Behaviour::NeverReady => lang.pick(
            "It runs, but never turns ready.",
            "실행되지만 끝내 준비(Ready) 상태가 되지 않습니다.",
        ),
        Behaviour::Crashes => {
            lang.pick("It exits at once with code 1.", "시작하자마자 종료 코드 1로 끝납니다.")
        }
        Behaviour::Completes => {
            lang.pick("It exits at once with code 0.", "시작하자마자 종료 코드 0으로 끝납니다.")
        }
        Behaviour::Runs => {
            lang.pick("It runs and turns ready.", "실행되어 준비(Ready) 상태가 됩니다.")
        }
    }
}

fn action(step: &Step, lang: Lang, files: &mut SeenFiles) -> Vec<Block> {
    let mut blocks = vec![Block::Command(match &step.action {
        Action::Run { line, .. } => without_comments(line),
        Action::Apply { .. } => "kubectl apply -f -".into(),
        other => other.to_string(),
    })];
    blocks.extend(meaning(&step.action, lang).map(Block::Sentence));
    for source in &step.sources {
        if matches!(source, Source::Edit(_)) {
            blocks.push(Block::Sentence(lang.pick(
                "This is changed in the editor. Other fields stay, a list is replaced whole, and `null` removes a field.",
                "편집기에서 다음과 같이 고칩니다. 나머지 필드는 그대로 두고, 목록은 통째로 바꾸며, `null`은 그 필드를 지운다는 뜻입니다.",
            )));
        }
        blocks.push(files.block(source));
    }
    blocks
}

/// A shell comment is the author's aside, and may well be the answer.
pub fn without_comments(line: &str) -> String {
    let line = line.lines().skip_while(|part| part.trim_start().starts_with('#')).join("\n");
    let mut before = line.match_indices('#').map(|(at, _)| &line[..at]);
    let is_whole =
        |before: &&str| before.ends_with([' ', '\t', '\n']) && shlex::split(before).is_some();
    before.find(is_whole).unwrap_or(&line).trim().into()
}

fn meaning(action: &Action, lang: Lang) -> Option<&'static str> {
    let (english, korean) = match action {
        Action::Run { .. } => return None,
        Action::Apply { .. } => {
            ("The command is given this input:", "이 명령에 다음 내용을 입력으로 줍니다.")
        }
        Action::Wait(_) => (
            "This much time passes, and nobody runs a command.",
            "아무 명령도 실행하지 않은 채 이만큼 시간이 흐릅니다.",
        ),
        Action::NodeDown(_) => (
            "The node's kubelet stops answering, as if its cable were pulled.",
            "케이블이 뽑힌 것처럼 이 노드의 kubelet이 응답을 멈춥니다.",
        ),
        Action::NodeUp(_) => {
            ("The node's kubelet answers again.", "이 노드의 kubelet이 다시 응답합니다.")
        }
        Action::Ready(_) => (
            "The pod's readiness probe starts passing.",
            "이 파드의 준비성 프로브(readiness probe)가 성공하기 시작합니다.",
        ),
        Action::Unready(_) => (
            "The pod's readiness probe starts failing.",
            "이 파드의 준비성 프로브(readiness probe)가 실패하기 시작합니다.",
        ),
        Action::Exit { .. } => (
            "The pod's containers exit once, with this exit code.",
            "이 파드의 컨테이너가 이 종료 코드로 한 번 종료됩니다.",
        ),
        Action::Load { .. } => (
            "From now on the workload is asked for this much CPU in total, and its ready pods share it evenly, each up to its CPU limit. An autoscaler looks every 15 seconds while time passes.",
            "지금부터 이 워크로드에 모두 합쳐 이만큼의 CPU 부하가 걸리고, 준비된 파드들이 각자의 CPU 상한(limit) 안에서 고르게 나눠 맡습니다. 오토스케일러는 시간이 흐르는 동안 15초마다 확인합니다.",
        ),
        Action::Evict(_) => (
            "The kubelet evicts the pod, as when its node runs short of memory. This is not the eviction that `kubectl drain` asks for.",
            "노드의 메모리가 부족할 때처럼 kubelet이 이 파드를 축출합니다. `kubectl drain`이 요청하는 축출과는 다릅니다.",
        ),
    };
    Some(lang.pick(english, korean))
}

#[cfg(test)]
mod tests {
    use super::without_comments;

    #[test]
    fn a_comment_goes_and_a_handle_or_a_quoted_hash_stays() {
        assert_eq!(
            without_comments("# a\nkubectl delete pod web-#1 # b's\n# c"),
            "kubectl delete pod web-#1"
        );
        let quoted = "kubectl annotate pod a 'b=c #d'";
        assert_eq!(without_comments(quoted), quoted);
    }
}
